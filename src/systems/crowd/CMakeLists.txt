butai_add_module(crowd PRIVATE butai::navigation butai::physics butai::simd butai::world)
butai_vector_sources(crowd choose_velocities.cpp load_agents.cpp)
