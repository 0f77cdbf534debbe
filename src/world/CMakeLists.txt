butai_add_module(world PUBLIC butai::math butai::fsm butai::bt butai::collision butai::draw PRIVATE butai::text butai::platform)
