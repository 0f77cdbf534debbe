butai_add_module(draw PUBLIC butai::math)
