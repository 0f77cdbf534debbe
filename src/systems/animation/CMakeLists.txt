butai_add_module(animation PRIVATE butai::assets butai::world)
