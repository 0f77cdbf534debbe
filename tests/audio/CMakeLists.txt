butai_add_tests(audio butai::audio butai::assets butai::stage)
