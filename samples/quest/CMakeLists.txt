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
# The simulation needs no art, so a build that can't show it goes without. A cross build copies that of a native one.
if(BUTAI_WINDOW AND BUTAI_QUEST_ART)
  add_custom_target(quest_art_files VERBATIM COMMAND "${CMAKE_COMMAND}" "-DFROM=${BUTAI_QUEST_ART}"
    "-DSETTINGS=${CMAKE_CURRENT_BINARY_DIR}/quest-assets-$<CONFIG>.cmake" -P "${PROJECT_SOURCE_DIR}/cmake/ButaiPlaceAssets.cmake")
  add_dependencies(quest_art_files quest_assets)
elseif(BUTAI_WINDOW AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(art)
endif()
if(TARGET quest_art_files)
  add_dependencies(quest quest_art_files)
endif()
