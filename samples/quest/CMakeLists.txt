# The game is a library, so that its tests and its autopilot can play it too.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(quest_game STATIC ${sources})
target_link_libraries(quest_game PUBLIC butai::butai)
butai_strict_warnings(quest_game)

add_executable(quest main.cpp)
target_link_libraries(quest PRIVATE quest_game)
butai_strict_warnings(quest)
butai_add_assets(quest levels)

add_subdirectory(autopilot)
butai_add_art(quest)
