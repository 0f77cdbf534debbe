if(BUTAI_WINDOW)
  butai_add_program(animation_bench butai::stage butai::render butai::window)
  target_include_directories(animation_bench PRIVATE "${PROJECT_SOURCE_DIR}/src")
endif()
