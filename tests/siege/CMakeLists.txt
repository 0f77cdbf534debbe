butai_add_tests(siege siege_pilot butai_test_play)
target_include_directories(siege_tests PRIVATE "${PROJECT_SOURCE_DIR}/samples")
add_dependencies(siege_tests siege)
