if(BUTAI_WINDOW)
  butai_add_program(bench_animation butai::stage butai::render butai::window)
  target_include_directories(bench_animation PRIVATE "${PROJECT_SOURCE_DIR}/src")
endif()
