butai_add_module(locomotion PRIVATE butai::animation butai::camera butai::input butai::physics butai::steering butai::world)
