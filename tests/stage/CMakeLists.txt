find_package(Threads REQUIRED)
butai_add_tests(stage butai::stage Threads::Threads)
