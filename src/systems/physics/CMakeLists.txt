butai_add_module(physics PRIVATE butai::simd butai::world)
butai_vector_sources(physics gather.cpp integrate.cpp penetration.cpp plain_moves.cpp)
