butai_add_tests(math butai::math)
