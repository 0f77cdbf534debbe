butai_add_tests(navigation butai::level butai::stage)
