find_package(SDL2 REQUIRED)
find_package(fmt REQUIRED)
# vcpkg has a package file for ImGui; Debian has only pkg-config's.
find_package(imgui CONFIG QUIET)
if(imgui_FOUND)
  set(imgui imgui::imgui)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(imgui REQUIRED IMPORTED_TARGET GLOBAL imgui)
  set(imgui PkgConfig::imgui)
endif()
butai_add_module(inspector
  PUBLIC butai::stage
  PRIVATE butai::render butai::text ${imgui} SDL2::SDL2 fmt::fmt ${CMAKE_DL_LIBS})
target_compile_definitions(butai_inspector PRIVATE SDL_MAIN_HANDLED)
