butai_add_tests(quest quest_pilot butai_test_play)
target_include_directories(quest_tests PRIVATE "${PROJECT_SOURCE_DIR}/samples")
add_dependencies(quest_tests quest)
