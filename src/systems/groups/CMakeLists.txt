butai_add_module(groups PRIVATE butai::world)
