butai_add_program(chase butai::butai)
