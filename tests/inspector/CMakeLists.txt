butai_add_tests(inspector butai::inspector butai::render)
