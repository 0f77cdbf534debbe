butai_add_program(trees_bench butai::bt)
target_sources(trees_bench PRIVATE ../fsm/allocations.cpp)
# Inlined into their callers, the replaced new and delete draw false warnings.
set_source_files_properties(../fsm/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
