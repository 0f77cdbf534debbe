butai_add_module(assets PUBLIC butai::draw PRIVATE butai::text)
