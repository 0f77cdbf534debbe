find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
butai_add_program(level_bench butai::level pugixml::pugixml ZLIB::ZLIB)
