butai_add_tests(bt butai::bt)
