find_package(GTest REQUIRED)
include(GoogleTest)

add_library(butai_test_support INTERFACE)
target_include_directories(butai_test_support INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(butai_test_support INTERFACE butai::core GTest::gtest)
target_compile_definitions(butai_test_support INTERFACE BUTAI_READS_TILED=$<BOOL:${BUTAI_TILED}>)
# Test bodies are long and run once, so full optimisation would cost more time than it saves.
target_compile_options(butai_test_support INTERFACE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>)

add_library(butai_test_paths STATIC support/paths.cpp)
target_link_libraries(butai_test_paths PUBLIC butai::core)
target_compile_definitions(butai_test_paths PRIVATE
  BUTAI_DATA_DIR="${BUTAI_DATA_DIR}" BUTAI_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  BUTAI_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}$<$<BOOL:${CMAKE_CONFIGURATION_TYPES}>:/$<CONFIG>>")
target_link_libraries(butai_test_support INTERFACE butai_test_paths)

# Folders that mirror a module are built with it; the others need the whole framework and its programs.
set(folders ${BUTAI_MODULES})
if(NOT BUTAI_STANDALONE)
  list(APPEND folders layers)
endif()
if(BUTAI_SAMPLES AND NOT BUTAI_STANDALONE)
  list(PREPEND folders play)
  list(APPEND folders compat scenes samples quest siege tools docs fuzz ship)
endif()
foreach(folder IN LISTS folders)
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt")
    add_subdirectory(${folder})
  endif()
endforeach()
