find_package(nlohmann_json 3.9 REQUIRED)
butai_add_tests(assets butai::assets butai::stage butai::text nlohmann_json::nlohmann_json)
