butai_add_module(save PRIVATE butai::text butai::world)
