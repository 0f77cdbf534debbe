butai_add_tests(ui butai::ui)
