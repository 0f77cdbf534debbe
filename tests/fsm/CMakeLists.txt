butai_add_tests(fsm butai::fsm)
