# butai_add_art(game) makes the target <game>_art_files, which fills assets/<game> with what the program in the folder
# `art` writes. A cross build can't run its own programs, so it copies the files of a native one from BUTAI_NATIVE_ASSETS.
function(butai_add_art game)
  if(BUTAI_NATIVE_ASSETS)
    add_custom_target(${game}_art_files)
    if(EXISTS "${BUTAI_NATIVE_ASSETS}/${game}")
      butai_add_assets(${game} "${BUTAI_NATIVE_ASSETS}/${game}")
      add_dependencies(${game}_art_files ${game}_assets)
    endif()
  elseif(NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(art)
    set(stamp "${CMAKE_CURRENT_BINARY_DIR}/art-made-$<CONFIG>")
    add_custom_command(OUTPUT "${stamp}"
      COMMAND "${CMAKE_COMMAND}" -E chdir "$<TARGET_FILE_DIR:${game}_art>" "$<TARGET_FILE:${game}_art>" assets/${game}
      COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
      DEPENDS ${game}_art
      COMMENT "Making ${game}'s models, pictures and sounds"
      VERBATIM)
    add_custom_target(${game}_art_files DEPENDS "${stamp}")
  endif()
  if(TARGET ${game}_art_files)
    add_dependencies(${game} ${game}_art_files)
  endif()
endfunction()
