butai_add_module(camera PRIVATE butai::input butai::physics butai::world)
