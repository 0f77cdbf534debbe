if(BUTAI_WINDOW)
  butai_add_program(bench_render butai::render butai::window)
  target_include_directories(bench_render PRIVATE "${PROJECT_SOURCE_DIR}/src")
endif()
