butai_add_program(history_bench horde_scene butai::app)
target_sources(history_bench PRIVATE ../horde/heap_meter.cpp)
target_include_directories(history_bench PRIVATE ../horde "${PROJECT_SOURCE_DIR}/src")
set_source_files_properties(../horde/heap_meter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
