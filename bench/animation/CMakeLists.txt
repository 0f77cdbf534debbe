if(BUTAI_WINDOW)
  butai_add_program(animation_bench butai::stage butai::render butai::window)
  butai_use_all_headers(animation_bench)
endif()
