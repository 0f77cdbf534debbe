butai_add_tests(physics butai::stage butai::combat)
