# Makes ButaiUtfcpp::utfcpp. The library's own target has a different name in versions 3 and 4.
find_path(ButaiUtfcpp_INCLUDE_DIR utf8/checked.h PATH_SUFFIXES utf8cpp)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ButaiUtfcpp REQUIRED_VARS ButaiUtfcpp_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "Install utfcpp (libutfcpp-dev).")
if(ButaiUtfcpp_FOUND AND NOT TARGET ButaiUtfcpp::utfcpp)
  add_library(ButaiUtfcpp::utfcpp INTERFACE IMPORTED)
  target_include_directories(ButaiUtfcpp::utfcpp INTERFACE "${ButaiUtfcpp_INCLUDE_DIR}")
endif()
