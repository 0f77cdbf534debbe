butai_add_program(viewer butai::butai)
