find_package(SDL2 REQUIRED)
butai_add_module(window PUBLIC butai::stage PRIVATE butai::host butai::audio butai::render butai::text SDL2::SDL2)
# Games have an ordinary main.
target_compile_definitions(butai_window PRIVATE SDL_MAIN_HANDLED)
