# The game is a library, so that its tests and its autopilot can play it too.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(siege_game STATIC ${sources})
target_link_libraries(siege_game PUBLIC butai::butai)
butai_strict_warnings(siege_game)

add_executable(siege main.cpp)
target_link_libraries(siege PRIVATE siege_game)
butai_strict_warnings(siege)
butai_add_art(siege)

add_subdirectory(autopilot)
