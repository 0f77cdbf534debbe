butai_add_program(dungeon butai::butai)
target_compile_definitions(dungeon PRIVATE DUNGEON_FILE="${CMAKE_CURRENT_SOURCE_DIR}/dungeon.csv")
