butai_add_tests(render butai::render butai::window butai::text)
