butai_add_module(combat PUBLIC butai::collision butai::draw butai::fsm)
