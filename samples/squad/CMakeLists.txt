butai_add_program(squad butai::butai)
butai_add_assets(squad tuning.toml)
