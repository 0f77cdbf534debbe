butai_add_module(ui PUBLIC butai::stage PRIVATE butai::text)
