butai_add_tests(text butai::text butai::math)
