butai_add_module(physics PRIVATE butai::world)
