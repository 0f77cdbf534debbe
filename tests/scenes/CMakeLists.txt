# The small game of the scenes benchmark, and its meter.
set(meter "${PROJECT_SOURCE_DIR}/bench/horde/heap_meter.cpp")
butai_add_tests(scenes butai::app butai::ui)
target_sources(scenes_tests PRIVATE "${meter}")
target_include_directories(scenes_tests PRIVATE "${PROJECT_SOURCE_DIR}/bench")
set_source_files_properties("${meter}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
