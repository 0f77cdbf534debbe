butai_add_tests(steering butai::steering)
