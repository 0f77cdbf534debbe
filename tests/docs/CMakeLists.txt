# Compiles the C++ blocks of every page that has the line <!-- compiled -->, as one file a page.
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md" "${PROJECT_SOURCE_DIR}/README.md")
set(sources "")
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
  add_custom_command(OUTPUT "${source}" DEPENDS "${page}" "${CMAKE_CURRENT_SOURCE_DIR}/Extract.cmake" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DPAGE=${page}" "-DSOURCE=${source}" -P "${CMAKE_CURRENT_SOURCE_DIR}/Extract.cmake")
  list(APPEND sources "${source}")
endforeach()
add_library(docs_code OBJECT ${sources})
target_link_libraries(docs_code PRIVATE butai::app butai::stage butai::level butai::combat butai::ui)
target_compile_options(docs_code PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
set_target_properties(docs_code PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
