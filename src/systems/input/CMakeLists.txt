butai_add_module(input PRIVATE butai::save butai::text butai::world)
