find_package(Threads REQUIRED)
butai_add_module(host PUBLIC butai::stage PRIVATE butai::world butai::text Threads::Threads)
