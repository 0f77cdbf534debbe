butai_add_module(core)
target_include_directories(butai_core INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_compile_features(butai_core INTERFACE cxx_std_20)
target_compile_options(butai_core INTERFACE $<$<CXX_COMPILER_ID:MSVC>:/utf-8>)
