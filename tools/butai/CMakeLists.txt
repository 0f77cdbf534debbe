find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

butai_add_program(butai_tool butai::collision butai::level butai::nav butai::text CLI11::CLI11 PkgConfig::stb)
target_include_directories(butai_tool PRIVATE "${PROJECT_SOURCE_DIR}/src")
set_target_properties(butai_tool PROPERTIES OUTPUT_NAME butai)
