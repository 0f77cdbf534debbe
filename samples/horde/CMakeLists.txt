# A library, so that the benchmarks play the very same scene.
add_library(horde_scene STATIC bridge.cpp horde.cpp spots.cpp surface_spots.cpp town.cpp)
target_include_directories(horde_scene PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(horde_scene PUBLIC butai::stage butai::level)
butai_strict_warnings(horde_scene)

add_executable(horde main.cpp)
target_link_libraries(horde PRIVATE horde_scene butai::app)
butai_strict_warnings(horde)
