butai_add_game(siege)
butai_add_art(siege)

add_subdirectory(autopilot)
