butai_add_module(nav PUBLIC butai::collision butai::math)
