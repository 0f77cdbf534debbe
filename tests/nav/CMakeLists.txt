find_package(Threads REQUIRED)
butai_add_tests(nav butai::nav Threads::Threads)
