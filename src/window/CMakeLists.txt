butai_add_module(window PUBLIC butai::math)
