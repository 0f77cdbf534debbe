butai_add_module(text PUBLIC butai::core butai::platform)
