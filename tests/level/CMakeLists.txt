# They compare each format with the others, so they need all the readers.
if(BUTAI_TILED)
  find_package(ZLIB REQUIRED)
  find_package(ButaiZstd REQUIRED)
  butai_add_tests(level butai::level butai::text ZLIB::ZLIB ButaiZstd::zstd)
endif()
