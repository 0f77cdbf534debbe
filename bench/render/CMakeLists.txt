if(BUTAI_WINDOW)
  butai_add_program(render_bench butai::render butai::window)
  butai_use_all_headers(render_bench)
endif()
