butai_add_game(quest)
butai_add_assets(quest levels)

add_subdirectory(autopilot)
butai_add_art(quest)
