butai_add_program(scaling_bench butai::stage)
