# Writes template_files.hpp, so that `butai new` needs no file beside the tool.
include(GNUInstallDirs)
file(RELATIVE_PATH package_from_tool "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/cmake/butai")

set(rows "")
foreach(name CMakeLists.txt README.md .editorconfig .gitignore main.cpp vcpkg.json assets/level.csv tests/win.txt)
  # Three have other names here, so that they do nothing to this project.
  string(REPLACE CMakeLists.txt CMakeLists.txt.in source "${CMAKE_CURRENT_SOURCE_DIR}/template/${name}")
  string(REPLACE template/. template/ source "${source}")
  if(name STREQUAL "vcpkg.json")
    set(source "${PROJECT_SOURCE_DIR}/vcpkg.json")
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
  file(READ "${source}" text)
  string(APPEND rows "    TemplateFile{\"${name}\", R\"template(${text})template\"},\n")
endforeach()

file(CONFIGURE OUTPUT template_files.hpp @ONLY CONTENT [[
#pragma once

#include <array>
#include <string_view>

namespace butai::tool {

struct TemplateFile {
  std::string_view name;
  std::string_view text;
};

inline constexpr std::array kTemplateFiles{
@rows@};
inline constexpr std::string_view kPackageFromTool = "@package_from_tool@";

}  // namespace butai::tool
]])
