butai_add_program(tactics_bench butai::stage)
butai_use_all_headers(tactics_bench)
