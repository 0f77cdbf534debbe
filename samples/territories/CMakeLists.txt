butai_add_program(territories butai::butai)
