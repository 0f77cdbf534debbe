find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
butai_add_tests(level butai::level butai::text ZLIB::ZLIB
  $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
