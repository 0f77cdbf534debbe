butai_add_tests(platform butai::platform)
