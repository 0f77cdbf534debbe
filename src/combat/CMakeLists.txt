butai_add_module(combat PUBLIC butai::stage PRIVATE butai::animation butai::camera butai::physics butai::text butai::world)
