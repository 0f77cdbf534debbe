butai_add_module(stage
  PUBLIC butai::math butai::fsm butai::nav butai::steering butai::collision butai::draw
  PRIVATE butai::text butai::assets)
target_include_directories(butai_stage PRIVATE "${PROJECT_SOURCE_DIR}/src")
