butai_add_module(nav PUBLIC butai::math)
