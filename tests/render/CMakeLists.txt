find_package(nlohmann_json 3.9 REQUIRED)
butai_add_tests(render butai::render butai::window butai::text nlohmann_json::nlohmann_json)
