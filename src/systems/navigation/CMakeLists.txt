butai_add_module(navigation PRIVATE butai::animation butai::physics butai::nav butai::world)
