# They compare each format with the others, so they need all the readers.
if(BUTAI_TILED)
  find_package(ZLIB REQUIRED)
  find_package(ButaiZstd REQUIRED)
  set_source_files_properties(memory/memory_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
  butai_add_tests(level butai::level butai::text ZLIB::ZLIB ButaiZstd::zstd)
  add_subdirectory(memory)
endif()
