butai_add_program(duel butai::butai)
butai_add_assets(duel arena.csv)
