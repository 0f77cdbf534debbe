# Makes ButaiToml::toml, the headers of toml++. Its own target may name a shared library, which a game would then need.
find_path(ButaiToml_INCLUDE_DIR toml++/toml.h)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ButaiToml REQUIRED_VARS ButaiToml_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "Install toml++ (libtomlplusplus-dev).")
if(ButaiToml_FOUND AND NOT TARGET ButaiToml::toml)
  add_library(ButaiToml::toml INTERFACE IMPORTED)
  target_include_directories(ButaiToml::toml INTERFACE "${ButaiToml_INCLUDE_DIR}")
endif()
