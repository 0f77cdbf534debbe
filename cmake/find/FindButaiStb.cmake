# Makes ButaiStb::stb. Linux distributions build stb as a library. Elsewhere it is headers alone, ButaiStb_LIBRARY is
# false, and butai::assets compiles it.
find_path(ButaiStb_INCLUDE_DIR stb_truetype.h PATH_SUFFIXES stb)
find_library(ButaiStb_LIBRARY stb)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ButaiStb REQUIRED_VARS ButaiStb_INCLUDE_DIR REASON_FAILURE_MESSAGE "Install stb (libstb-dev).")
if(ButaiStb_FOUND AND NOT TARGET ButaiStb::stb)
  add_library(ButaiStb::stb INTERFACE IMPORTED)
  target_include_directories(ButaiStb::stb INTERFACE "${ButaiStb_INCLUDE_DIR}")
  if(ButaiStb_LIBRARY)
    target_link_libraries(ButaiStb::stb INTERFACE "${ButaiStb_LIBRARY}")
  endif()
endif()
