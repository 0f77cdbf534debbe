butai_add_program(window_game butai::window SDL2::SDL2)
butai_use_all_headers(window_game)
target_include_directories(window_game PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_compile_definitions(window_game PRIVATE SDL_MAIN_HANDLED)

# A virtual gamepad lives inside its program, so the sample is linked again with one.
if(TARGET chase)
  get_target_property(chase_sources chase SOURCES)
  add_executable(chase_with_pad ${chase_sources} virtual_pad.cpp)
  target_link_libraries(chase_with_pad PRIVATE butai::butai SDL2::SDL2)
  target_compile_definitions(chase_with_pad PRIVATE SDL_MAIN_HANDLED)
  set_target_properties(chase_with_pad PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
endif()
