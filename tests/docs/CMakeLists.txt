# Compiles the C++ blocks of every page that has the line <!-- compiled -->, as one file a page.
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md" "${PROJECT_SOURCE_DIR}/README*.md")
set(sources "")
foreach(page IN LISTS pages)
  cmake_path(GET page STEM LAST_ONLY name)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
  add_custom_command(OUTPUT "${source}" DEPENDS "${page}" "${CMAKE_CURRENT_SOURCE_DIR}/Extract.cmake" VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DPAGE=${page}" "-DSOURCE=${source}" -P "${CMAKE_CURRENT_SOURCE_DIR}/Extract.cmake")
  list(APPEND sources "${source}")
endforeach()
list(FILTER sources EXCLUDE REGEX "/(tutorial|moves)\\.cpp$")
add_library(docs_code OBJECT ${sources} system_macros.cpp)
add_executable(tutorial "${CMAKE_CURRENT_BINARY_DIR}/tutorial.cpp")
add_executable(knight "${CMAKE_CURRENT_BINARY_DIR}/moves.cpp")
foreach(target docs_code tutorial knight)
  target_link_libraries(${target} PRIVATE butai::butai)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
endforeach()

# It is never run, so one configuration is enough to compile it in.
if(CMAKE_BUILD_TYPE STREQUAL "Debug")
  set_target_properties(docs_code PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# The tutorial is a whole game, played here on the level that `butai new` writes.
set(template "${PROJECT_SOURCE_DIR}/tools/butai/template")
butai_add_assets(tutorial "${template}/assets")
function(add_tutorial_test name scene)
  add_test(NAME Tutorial.${name} COMMAND tutorial --headless --ticks 1200 ${ARGN})
  set_tests_properties(Tutorial.${name} PROPERTIES LABELS docs PASS_REGULAR_EXPRESSION "\"scene\":\"${scene}\"")
endfunction()
add_tutorial_test(AHiddenHeroIsLeftAlone main)
add_tutorial_test(TheGuardFellsAHeroInSight lost --input "${CMAKE_CURRENT_SOURCE_DIR}/into_sight.txt")
add_tutorial_test(TheGoldWins won --input "${template}/tests/win.txt")
add_test(NAME Docs.TheKnightFightsAndReplaysWithoutItsFile
  COMMAND "${CMAKE_COMMAND}" "-DGAME=$<TARGET_FILE:knight>" "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
    "-DPAGE=${PROJECT_SOURCE_DIR}/docs/moves.md" "-DMODELS=${BUTAI_DATA_DIR}/models"
    "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch-knight" -P "${CMAKE_CURRENT_SOURCE_DIR}/Knight.cmake")
set_tests_properties(Docs.TheKnightFightsAndReplaysWithoutItsFile PROPERTIES LABELS docs SKIP_REGULAR_EXPRESSION SKIPPED)
add_test(NAME Docs.EveryLinkLeadsSomewhere
  COMMAND "${CMAKE_COMMAND}" "-DROOT=${PROJECT_SOURCE_DIR}" -P "${CMAKE_CURRENT_SOURCE_DIR}/CheckLinks.cmake")
set_tests_properties(Docs.EveryLinkLeadsSomewhere PROPERTIES LABELS docs)
