# The rules of docs/architecture.md that include paths can't enforce.
cmake_minimum_required(VERSION 3.22)
include("${FACTS}")

# Fails for each line of code that matches `pattern` in the folders, but not in the files that match `allowed`.
function(forbid pattern allowed reason)
  set(files "")
  foreach(folder IN LISTS ARGN)
    file(GLOB_RECURSE found RELATIVE "${source}" "${source}/${folder}/*.?pp")
    list(APPEND files ${found})
  endforeach()
  if(NOT files)
    message(FATAL_ERROR "There is no source in ${ARGN}")
  endif()
  list(FILTER files EXCLUDE REGEX "${allowed}")
  foreach(file IN LISTS files)
    file(STRINGS "${source}/${file}" lines REGEX "${pattern}" ENCODING UTF-8)
    list(FILTER lines EXCLUDE REGEX "^ *//")
    if(lines)
      message(SEND_ERROR "${file}: ${reason}\n${lines}")
    endif()
  endforeach()
endfunction()

forbid("#include \"\\.\\." "^$" "a relative include goes round the layers" src)
forbid("^# *(if|elif).*(_WIN32|__APPLE__|__linux__|__EMSCRIPTEN__)" "^src/platform/" "only platform knows the system" src tools)
forbid("std::cerr|stderr" "^src/platform/" "messages go through platform/log.hpp" src)

# All the public headers of the stage belong to systems, but for these.
file(GLOB headers RELATIVE "${source}/include/butai/stage" "${source}/include/butai/stage/*.hpp")
list(REMOVE_ITEM headers event.hpp fields.hpp game_object.hpp handle.hpp stage.hpp transform.hpp)
list(JOIN headers "|" headers)
forbid("butai/stage/(${headers})|butai/stage\\.hpp|[^A-Za-z](Body|Collider|Agent|Model|Animator|Camera|Input)[^A-Za-z]" "^$"
  "the kernel names no system, and no component but Transform" src/world)
