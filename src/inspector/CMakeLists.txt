find_package(SDL2 REQUIRED)
find_package(fmt REQUIRED)
find_package(ButaiImgui REQUIRED)
butai_add_module(inspector
  PUBLIC butai::combat butai::stage
  PRIVATE butai::host butai::render butai::text ButaiImgui::imgui SDL2::SDL2 fmt::fmt ${CMAKE_DL_LIBS})
target_compile_definitions(butai_inspector PRIVATE SDL_MAIN_HANDLED)
