butai_add_module(checks PRIVATE butai::world)
