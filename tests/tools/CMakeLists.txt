butai_add_tests(tools butai::level butai::nav butai::text)
target_sources(tools_tests PRIVATE "${PROJECT_SOURCE_DIR}/tools/butai/scenario.cpp")
target_include_directories(tools_tests PRIVATE "${PROJECT_SOURCE_DIR}/tools")
add_dependencies(tools_tests butai_tool nav_alone)
