butai_add_program(window_game butai::window SDL2::SDL2)
target_include_directories(window_game PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/tests")
target_compile_definitions(window_game PRIVATE SDL_MAIN_HANDLED)
