butai_add_program(siege_art art_kit)
