butai_add_module(steering PUBLIC butai::math)
