butai_add_module(perception PRIVATE butai::animation butai::physics butai::groups butai::world)
