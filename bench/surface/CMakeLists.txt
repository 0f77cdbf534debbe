# Recast has no CMake package.
find_path(DETOUR_INCLUDE_DIR DetourCrowd.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)

butai_add_program(surface_bench butai::level butai::nav "${RECAST_LIBRARY}" "${DETOUR_LIBRARY}")
target_include_directories(surface_bench SYSTEM PRIVATE "${DETOUR_INCLUDE_DIR}")
target_compile_definitions(surface_bench PRIVATE BUTAI_DATA_DIR="${BUTAI_DATA_DIR}")
