butai_add_program(dungeon butai::butai)
butai_add_assets(dungeon dungeon.csv dungeon.tmx tiles.png yard.csv)
