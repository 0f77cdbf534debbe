butai_add_module(tactics PRIVATE butai::locomotion butai::navigation butai::perception butai::physics butai::groups butai::world)
