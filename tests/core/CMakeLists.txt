butai_add_tests(core butai::core)
target_compile_definitions(core_tests PRIVATE PROJECT_VERSION="${PROJECT_VERSION}")
