butai_add_program(pursuers butai::butai)
