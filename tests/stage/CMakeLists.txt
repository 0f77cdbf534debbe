butai_add_tests(stage butai::stage)
