find_package(SDL2 REQUIRED)
butai_add_module(window PUBLIC butai::stage PRIVATE butai::assets butai::audio butai::render butai::text SDL2::SDL2)
# Games have an ordinary main.
target_compile_definitions(butai_window PRIVATE SDL_MAIN_HANDLED)
if(BUTAI_INSPECTOR)
  target_link_libraries(butai_window PRIVATE butai::inspector)
  target_compile_definitions(butai_window PRIVATE BUTAI_INSPECTOR)
endif()
target_include_directories(butai_window PRIVATE "${PROJECT_SOURCE_DIR}/src")
