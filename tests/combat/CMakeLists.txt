butai_add_tests(combat butai::combat)
