# Some of them read Tiled maps.
if(NOT BUTAI_TILED)
  set_source_files_properties(check_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
find_package(ButaiStb REQUIRED)
butai_add_tests(tools butai::assets butai::level butai::nav butai::text ButaiStb::stb)
target_sources(tools_tests PRIVATE "${PROJECT_SOURCE_DIR}/tools/butai/scenario.cpp")
target_include_directories(tools_tests PRIVATE "${PROJECT_SOURCE_DIR}/tools")
add_dependencies(tools_tests butai_tool nav_alone)
