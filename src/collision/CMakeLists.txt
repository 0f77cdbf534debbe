butai_add_module(collision PUBLIC butai::math)
