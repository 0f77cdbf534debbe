butai_add_tests(physics butai::stage butai::combat butai::level)
