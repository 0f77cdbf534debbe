find_package(nlohmann_json 3.9 REQUIRED)
butai_add_module(level PUBLIC butai::stage PRIVATE butai::assets butai::world butai::text
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

if(BUTAI_TILED)
  find_package(pugixml REQUIRED)
  find_package(ZLIB REQUIRED)
  find_package(ButaiZstd REQUIRED)
  find_package(ButaiB64 REQUIRED)
  target_link_libraries(butai_level PRIVATE pugixml::pugixml ZLIB::ZLIB ButaiZstd::zstd ButaiB64::b64)
  target_compile_definitions(butai_level PRIVATE BUTAI_TILED)
else()
  set_source_files_properties(document_xml.cpp tiled.cpp tiled_data.cpp tiled_objects.cpp tiled_tilesets.cpp
    PROPERTIES HEADER_FILE_ONLY ON)
endif()
