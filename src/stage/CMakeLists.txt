butai_add_module(stage PUBLIC butai::math)
