butai_add_tests(fuzz butai_fuzz_parsers butai::math butai::text)
