butai_add_program(scenes_bench butai::ui)
target_sources(scenes_bench PRIVATE ../horde/heap_meter.cpp)
target_include_directories(scenes_bench PRIVATE ../horde)
set_source_files_properties(../horde/heap_meter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
