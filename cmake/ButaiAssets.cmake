cmake_policy(VERSION 3.22)

# butai_add_assets(target paths...) puts files, and the contents of folders, in assets/<target>/ beside the program,
# which is where a game looks for its levels, models, pictures and sounds.
function(butai_add_assets target)
  foreach(path IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH path)
    if(NOT EXISTS "${path}")
      message(FATAL_ERROR "butai_add_assets: ${path} does not exist")
    endif()
    set_property(TARGET ${target} APPEND PROPERTY BUTAI_ASSETS "${path}")
  endforeach()
  if(TARGET ${target}_assets)
    return()
  endif()
  # Through a file: in a game that asks for a CMake before 3.19, a command that names the folder needs the program first.
  set(settings "${CMAKE_CURRENT_BINARY_DIR}/${target}-assets-$<CONFIG>.cmake")
  file(GENERATE OUTPUT "${settings}" CONTENT "set(to [==[$<TARGET_FILE_DIR:${target}>/assets/${target}]==])
set(paths [==[$<TARGET_PROPERTY:${target},BUTAI_ASSETS>]==])\n")
  # It runs in every build, so that new and changed files arrive without the program being linked again.
  add_custom_target(${target}_assets VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DSETTINGS=${settings}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ButaiPlaceAssets.cmake")
  add_dependencies(${target} ${target}_assets)
endfunction()
