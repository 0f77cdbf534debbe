butai_add_program(playtest_maze butai::butai)
