butai_add_module(stage PUBLIC butai::math butai::collision butai::nav butai::draw)
