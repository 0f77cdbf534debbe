# butai_find_dlls(out program folders...) lists the DLLs that a program loads, directly or not, but for Windows' own.
# It reads the program, since $<TARGET_RUNTIME_DLLS> misses libraries that have no package file, such as zlib.
function(butai_find_dlls out program)
  if(NOT CMAKE_HOST_WIN32)
    set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM windows+pe)
    set(CMAKE_GET_RUNTIME_DEPENDENCIES_TOOL objdump)
    set(CMAKE_GET_RUNTIME_DEPENDENCIES_COMMAND "${CMAKE_OBJDUMP}")
  endif()
  # MinGW keeps its own beside the compiler.
  cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH compiler_folder)
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" DIRECTORIES ${ARGN} ${compiler_folder}
    PRE_EXCLUDE_REGEXES "^(api|ext)-ms-" POST_EXCLUDE_REGEXES "[/\\][Ss]ystem32[/\\]"
    RESOLVED_DEPENDENCIES_VAR dlls UNRESOLVED_DEPENDENCIES_VAR missing)
  # A cross build can't see Windows' own.
  if(missing AND CMAKE_HOST_WIN32)
    message(FATAL_ERROR "${program} needs ${missing}. Put a copy beside it, or add its prefix to CMAKE_PREFIX_PATH.")
  endif()
  set(${out} "${dlls}" PARENT_SCOPE)
endfunction()
