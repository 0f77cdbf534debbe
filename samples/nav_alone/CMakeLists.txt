butai_add_program(nav_alone butai::nav)
