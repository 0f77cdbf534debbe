butai_add_module(combat PUBLIC butai::stage PRIVATE butai::animation)
