# Gives the checks each module's layer, folder and include path, as the build has them.
set(facts "set(compiler \"${CMAKE_CXX_COMPILER}\")\nset(source \"${PROJECT_SOURCE_DIR}\")\n")
string(APPEND facts "set(modules \"${BUTAI_MODULES}\")\n")
foreach(module IN LISTS BUTAI_MODULES)
  butai_layer_of(layer ${module})
  get_target_property(folder butai_${module} SOURCE_DIR)
  string(APPEND facts "set(${module}_layer ${layer})\nset(${module}_folder \"${folder}\")\n"
    "set(${module}_path \"$<TARGET_PROPERTY:butai_${module},INCLUDE_DIRECTORIES>\")\n")
endforeach()
file(GENERATE OUTPUT "facts-$<CONFIG>.cmake" CONTENT "${facts}" TARGET butai_world CONDITION $<COMPILE_LANGUAGE:CXX>)

function(add_layer_test name)
  add_test(NAME Layers.${name} COMMAND "${CMAKE_COMMAND}" "-DFACTS=${CMAKE_CURRENT_BINARY_DIR}/facts-$<CONFIG>.cmake"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake")
  set_tests_properties(Layers.${name} PROPERTIES LABELS layers)
endfunction()
if(NOT MSVC)
  add_layer_test(AnUpwardIncludeDoesNotCompile)
endif()
add_layer_test(TheSourceKeepsTheRules)

# Every file of the kernel is linked with no system, so a call into one fails here.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_executable(kernel_alone kernel_alone.cpp)
  target_link_libraries(kernel_alone PRIVATE -Wl,--whole-archive $<TARGET_FILE:butai_world> -Wl,--no-whole-archive butai::world)
endif()
