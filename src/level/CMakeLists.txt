butai_add_module(level PUBLIC butai::math PRIVATE butai::text)
