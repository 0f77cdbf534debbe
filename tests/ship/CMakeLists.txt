# The tests here are run by scripts/test-linux, test-windows and test-web. This holds their game to the project's lint.
add_library(probe_game OBJECT probe/main.cpp)
target_link_libraries(probe_game PRIVATE butai::butai)
