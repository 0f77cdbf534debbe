butai_add_module(stage
  PUBLIC butai::math butai::fsm butai::nav butai::steering butai::collision butai::draw
  PRIVATE butai::text butai::assets)

if(BUTAI_THREADS)
  find_package(TBB REQUIRED)
  target_link_libraries(butai_stage PRIVATE TBB::tbb)
  target_compile_definitions(butai_stage PRIVATE BUTAI_THREADS)
endif()
