if(NOT WIN32 AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME Package.FollowsItsAssetsAndNeverHarmsThem COMMAND "${CMAKE_COMMAND}" -E env LC_ALL=C.UTF-8 "${CMAKE_COMMAND}"
    "-DBUTAI=${PROJECT_SOURCE_DIR}" "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch" "-DCOMPILER=${CMAKE_CXX_COMPILER}"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/Assets.cmake")
  set_tests_properties(Package.FollowsItsAssetsAndNeverHarmsThem PROPERTIES LABELS ship)
endif()

# The other tests here are run by scripts/test-linux, test-windows and test-web. This holds their game to the project's lint.
add_library(probe_game OBJECT probe/main.cpp)
target_link_libraries(probe_game PRIVATE butai::butai)
