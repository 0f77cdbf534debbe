butai_add_module(fsm PUBLIC butai::core)
