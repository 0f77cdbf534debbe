butai_add_program(mesh_bench butai::level)
target_compile_definitions(mesh_bench PRIVATE BUTAI_DATA_DIR="${BUTAI_DATA_DIR}")
