butai_add_module(simd PUBLIC butai::math)
butai_vector_sources(simd width.cpp)
