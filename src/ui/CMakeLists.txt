butai_add_module(ui PUBLIC butai::stage)
