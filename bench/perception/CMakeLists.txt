butai_add_program(perception_bench butai::stage)
