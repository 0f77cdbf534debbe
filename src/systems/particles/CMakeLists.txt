butai_add_module(particles PRIVATE butai::world)
