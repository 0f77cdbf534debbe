butai_add_module(navigation PRIVATE butai::animation butai::physics butai::nav butai::simd butai::world)
butai_vector_sources(navigation plain_steering.cpp)
