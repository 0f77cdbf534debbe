find_package(Boost CONFIG REQUIRED)
find_package(CLI11 REQUIRED)

butai_add_program(nav_bench butai::nav butai::level butai::text Boost::headers CLI11::CLI11)
target_sources(nav_bench PRIVATE "${PROJECT_SOURCE_DIR}/tools/butai/scenario.cpp")
butai_use_all_headers(nav_bench)
target_include_directories(nav_bench PRIVATE "${PROJECT_SOURCE_DIR}/tools")
target_compile_definitions(nav_bench PRIVATE BUTAI_DATA_DIR="${BUTAI_DATA_DIR}")
# Inlined into their callers, the replaced new and delete draw false warnings.
set_source_files_properties(meters.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
