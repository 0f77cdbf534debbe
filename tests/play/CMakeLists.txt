find_package(nlohmann_json REQUIRED)
add_library(butai_test_play STATIC play.cpp)
target_link_libraries(butai_test_play PUBLIC butai_test_support butai::math butai::text PRIVATE nlohmann_json::nlohmann_json)
butai_use_all_headers(butai_test_play)
