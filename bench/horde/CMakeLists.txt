# Recast has no CMake package.
find_path(DETOUR_INCLUDE_DIR DetourCrowd.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)

butai_add_program(horde_bench horde_scene butai::combat "${DETOUR_CROWD_LIBRARY}" "${DETOUR_LIBRARY}")
target_include_directories(horde_bench SYSTEM PRIVATE "${DETOUR_INCLUDE_DIR}")
butai_use_all_headers(horde_bench)
target_compile_definitions(horde_bench PRIVATE BUTAI_DATA_DIR="${BUTAI_DATA_DIR}")
# Inlined into their callers, the replaced new and delete draw false warnings.
set_source_files_properties(heap_meter.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
