butai_add_tests(fsm butai::fsm)
target_include_directories(fsm_tests PRIVATE "${PROJECT_SOURCE_DIR}/samples")
