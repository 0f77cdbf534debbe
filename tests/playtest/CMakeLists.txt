find_package(nlohmann_json REQUIRED)
butai_add_tests(playtest butai::playtest butai::host butai_test_play nlohmann_json::nlohmann_json)
add_subdirectory(../playtest_maze playtest_maze)
add_dependencies(playtest_tests playtest_maze)
