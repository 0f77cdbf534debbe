# Makes ButaiZstd::zstd from whichever of zstd's shared and static libraries the system has.
find_package(zstd CONFIG QUIET)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ButaiZstd REQUIRED_VARS zstd_CONFIG REASON_FAILURE_MESSAGE "Install zstd (libzstd-dev).")
if(ButaiZstd_FOUND AND NOT TARGET ButaiZstd::zstd)
  add_library(ButaiZstd::zstd INTERFACE IMPORTED)
  target_link_libraries(ButaiZstd::zstd INTERFACE
    $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>)
endif()
