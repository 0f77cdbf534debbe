butai_add_tests(samples butai_test_play)

file(GLOB lists CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/samples/*/CMakeLists.txt")
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  cmake_path(GET folder FILENAME sample)
  add_dependencies(samples_tests ${sample})
endforeach()

# Some samples' scenes are also played within the tests, to check what a trace doesn't show.
target_link_libraries(samples_tests PRIVATE butai::combat butai::level)
target_include_directories(samples_tests PRIVATE "${PROJECT_SOURCE_DIR}/samples")
butai_add_assets(samples_tests "${PROJECT_SOURCE_DIR}/samples/duel/arena.csv")
