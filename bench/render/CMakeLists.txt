if(BUTAI_WINDOW)
  butai_add_program(render_bench butai::render butai::window)
  target_include_directories(render_bench PRIVATE "${PROJECT_SOURCE_DIR}/src")
endif()
