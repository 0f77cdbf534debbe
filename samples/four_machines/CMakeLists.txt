butai_add_program(four_machines butai::fsm)
