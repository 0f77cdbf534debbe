butai_add_tests(samples butai_test_play)

file(GLOB lists CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/samples/*/CMakeLists.txt")
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  cmake_path(GET folder FILENAME sample)
  add_dependencies(samples_tests ${sample})
endforeach()
