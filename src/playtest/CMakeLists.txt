find_package(Threads REQUIRED)
butai_add_module(playtest PRIVATE butai::host butai::world butai::text Threads::Threads)
