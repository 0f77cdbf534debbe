butai_add_program(moves_bench butai::combat)
