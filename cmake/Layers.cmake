# Which module may use which. A module sees the private headers of the modules that it uses, and of no others.

# From top to bottom. A module uses only those on later lines. Systems may also use each other, but not in a circle.
set(BUTAI_LAYERS
  app
  "window inspector playtest"
  host
  level combat ui
  stage
  systems
  world
  render audio assets text draw
  bt fsm nav steering collision
  "platform simd"
  math core)

function(butai_layer_of out module)
  if(module IN_LIST BUTAI_SYSTEMS)
    set(module systems)
  endif()
  set(index 0)
  foreach(layer IN LISTS BUTAI_LAYERS)
    if(" ${layer} " MATCHES " ${module} ")
      set(${out} ${index} PARENT_SCOPE)
      return()
    endif()
    math(EXPR index "${index} + 1")
  endforeach()
  message(FATAL_ERROR "The module ${module} has no layer. Add it to BUTAI_LAYERS in cmake/Layers.cmake.")
endfunction()

# The modules that `module` links itself.
function(butai_direct_uses out module)
  get_target_property(links butai_${module} INTERFACE_LINK_LIBRARIES)
  string(REGEX MATCHALL "butai::[a-z_]+" uses "${links}")
  list(TRANSFORM uses REPLACE "^butai::" "")
  set(${out} ${uses} PARENT_SCOPE)
endfunction()

# The given modules, and all that they use directly or not.
function(butai_with_uses out)
  set(found "")
  set(waiting ${ARGN})
  while(waiting)
    list(POP_FRONT waiting module)
    if(NOT module IN_LIST found)
      list(APPEND found ${module})
      butai_direct_uses(uses ${module})
      list(APPEND waiting ${uses})
    endif()
  endwhile()
  set(${out} ${found} PARENT_SCOPE)
endfunction()

# butai_use_private_headers(target modules...) lets a target include "module/file.hpp" from each module's include folder,
# and from those of the modules that it uses. A game that links the target gets none of them.
function(butai_use_private_headers target)
  butai_with_uses(modules ${ARGN})
  foreach(module IN LISTS modules)
    get_target_property(folder butai_${module} SOURCE_DIR)
    if(IS_DIRECTORY "${folder}/include")
      target_include_directories(${target} PRIVATE "${folder}/include")
    endif()
  endforeach()
endfunction()

# For tests, benchmarks and fuzzers, which may include any header: those beside the sources by their path from src.
function(butai_use_all_headers target)
  butai_use_private_headers(${target} ${BUTAI_MODULES})
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src")
endfunction()

# Call it once all the modules are declared.
function(butai_enforce_layers)
  foreach(module IN LISTS BUTAI_MODULES)
    butai_layer_of(own ${module})
    butai_direct_uses(uses ${module})
    foreach(used IN LISTS uses)
      butai_layer_of(other ${used})
      if(other LESS own OR (other EQUAL own AND NOT module IN_LIST BUTAI_SYSTEMS))
        message(FATAL_ERROR "The module ${module} uses ${used}, which is not below it. See cmake/Layers.cmake.")
      endif()
    endforeach()
    butai_with_uses(below ${uses})
    if(module IN_LIST below)
      message(FATAL_ERROR "The system ${module} uses a system that uses it. Let one of them offer an interface.")
    endif()
    get_target_property(type butai_${module} TYPE)
    if(NOT type STREQUAL "INTERFACE_LIBRARY")
      butai_use_private_headers(butai_${module} ${module})
    endif()
  endforeach()
endfunction()
