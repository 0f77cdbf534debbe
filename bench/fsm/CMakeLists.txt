butai_add_program(fsm_bench butai::fsm)
# Inlined into their callers, the replaced new and delete draw false warnings.
set_source_files_properties(allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
