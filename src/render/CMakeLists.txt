butai_add_module(render PUBLIC butai::math)
