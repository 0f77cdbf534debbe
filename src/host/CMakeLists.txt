butai_add_module(host PUBLIC butai::stage PRIVATE butai::world butai::text)
