# butai_add_assets(target paths...) puts files, and the contents of folders, in assets/<target>/ beside the program,
# which is where a game looks for its levels, models, pictures and sounds.
function(butai_add_assets target)
  set(folder "$<TARGET_FILE_DIR:${target}>/assets/${target}")
  set(commands COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}")
  foreach(path IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH path)
    if(NOT EXISTS "${path}")
      message(FATAL_ERROR "butai_add_assets: ${path} does not exist")
    endif()
    list(APPEND commands COMMAND "${CMAKE_COMMAND}" "-DFROM=${path}" "-DTO=${folder}"
         -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ButaiPlaceAssets.cmake")
  endforeach()
  # It runs in every build, so that new and changed files arrive without the program being linked again.
  add_custom_target(${target}_assets ${commands} VERBATIM)
  add_dependencies(${target} ${target}_assets)
endfunction()
