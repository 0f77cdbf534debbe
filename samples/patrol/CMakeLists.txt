butai_add_program(patrol butai::butai)
