butai_add_tests(collision butai::collision)
