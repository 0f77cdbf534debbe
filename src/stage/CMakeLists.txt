list(TRANSFORM BUTAI_SYSTEMS PREPEND butai:: OUTPUT_VARIABLE systems)
butai_add_module(stage
  PUBLIC butai::math butai::fsm butai::bt butai::nav butai::steering butai::collision butai::draw
  PRIVATE ${systems} butai::world)
