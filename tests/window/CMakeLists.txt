find_package(SDL2 REQUIRED)
butai_add_tests(window butai::window butai::render SDL2::SDL2)
target_compile_definitions(window_tests PRIVATE SDL_MAIN_HANDLED $<$<BOOL:${BUTAI_INSPECTOR}>:BUTAI_INSPECTOR>)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_subdirectory(../window_game window_game)
  add_dependencies(window_tests window_game)
else()
  # These need an X server.
  set_source_files_properties(process.cpp real_window_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
