find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
butai_add_program(bench_level butai::level pugixml::pugixml ZLIB::ZLIB)
