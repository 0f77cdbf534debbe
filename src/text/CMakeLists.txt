butai_add_module(text PUBLIC butai::math)
