butai_add_module(crowd PRIVATE butai::navigation butai::physics butai::world)
