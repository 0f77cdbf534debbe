butai_add_module(app PUBLIC butai::math)
