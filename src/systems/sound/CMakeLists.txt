butai_add_module(sound PRIVATE butai::camera butai::save butai::world)
