butai_add_tests(tactics butai::stage)
