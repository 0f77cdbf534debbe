# Linux distributions build stb as a library. Elsewhere it is headers alone, and stb.cpp compiles it.
add_library(butai_stb INTERFACE)
find_path(BUTAI_STB_INCLUDE_DIR stb_truetype.h PATH_SUFFIXES stb REQUIRED)
find_library(BUTAI_STB_LIBRARY stb)
target_include_directories(butai_stb SYSTEM INTERFACE "$<BUILD_INTERFACE:${BUTAI_STB_INCLUDE_DIR}>")

butai_add_module(render PUBLIC butai::draw PRIVATE butai::text $<BUILD_INTERFACE:butai_stb>)
if(BUTAI_STB_LIBRARY)
  target_link_libraries(butai_render PRIVATE "${BUTAI_STB_LIBRARY}")
else()
  set_source_files_properties(stb.cpp PROPERTIES COMPILE_DEFINITIONS BUTAI_COMPILE_STB SKIP_UNITY_BUILD_INCLUSION ON)
endif()
