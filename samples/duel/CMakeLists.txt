butai_add_program(duel butai::butai)
target_compile_definitions(duel PRIVATE DUEL_ARENA_FILE="${CMAKE_CURRENT_SOURCE_DIR}/arena.csv")
