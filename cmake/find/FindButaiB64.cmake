# Makes ButaiB64::b64, as libb64 has no CMake package of its own.
find_path(ButaiB64_INCLUDE_DIR b64/cdecode.h)
find_library(ButaiB64_LIBRARY b64)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ButaiB64 REQUIRED_VARS ButaiB64_LIBRARY ButaiB64_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "Install libb64 (libb64-dev).")
if(ButaiB64_FOUND AND NOT TARGET ButaiB64::b64)
  add_library(ButaiB64::b64 INTERFACE IMPORTED)
  target_include_directories(ButaiB64::b64 INTERFACE "${ButaiB64_INCLUDE_DIR}")
  target_link_libraries(ButaiB64::b64 INTERFACE "${ButaiB64_LIBRARY}")
endif()
