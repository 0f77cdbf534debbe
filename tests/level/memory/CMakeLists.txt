# A program of its own, because it replaces operator new.
find_package(pugixml REQUIRED)
butai_add_tests(level_memory butai::level butai::text pugixml::pugixml)
