find_package(nlohmann_json 3.9 REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

butai_add_module(level PUBLIC butai::stage PRIVATE butai::text nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB
  $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
