# src/assets finds stb.
butai_add_module(render PUBLIC butai::draw butai::assets PRIVATE butai::text $<BUILD_INTERFACE:butai_stb>)
if(BUTAI_STB_LIBRARY)
  target_link_libraries(butai_render PRIVATE "${BUTAI_STB_LIBRARY}")
else()
  set_source_files_properties(stb.cpp PROPERTIES COMPILE_DEFINITIONS BUTAI_COMPILE_STB SKIP_UNITY_BUILD_INCLUSION ON)
endif()
