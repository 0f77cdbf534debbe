find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

butai_add_tests(tools butai::level butai::nav butai::text PkgConfig::stb)
target_sources(tools_tests PRIVATE "${PROJECT_SOURCE_DIR}/tools/butai/scenario.cpp")
target_include_directories(tools_tests PRIVATE "${PROJECT_SOURCE_DIR}/tools")
add_dependencies(tools_tests butai_tool nav_alone)
