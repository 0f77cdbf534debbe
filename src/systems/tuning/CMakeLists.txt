butai_add_module(tuning PRIVATE butai::world butai::text)
