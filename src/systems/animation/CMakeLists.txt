butai_add_module(animation PUBLIC butai::assets PRIVATE butai::physics butai::text butai::world)
