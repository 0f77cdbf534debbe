# Each release's folder is frozen: see docs/compatibility.md. Only this file, which builds them, may change.
function(add_release version)
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}/${version}")
  string(REPLACE . _ target compat_${version}_tests)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/api/*.cpp")
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE GTest::gtest_main butai::core butai::math butai::fsm butai::nav butai::steering
    butai::collision butai::bt butai::draw butai::stage butai::level butai::combat butai::ui butai::app)
  target_compile_definitions(${target} PRIVATE COMPAT_FILES="${folder}/files" $<$<BOOL:${BUTAI_TILED}>:COMPAT_TILED>)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
  gtest_discover_tests(${target} TEST_PREFIX Release${version}/ DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS compat)

  if(EXISTS "${folder}/commands.cmake")
    add_test(NAME Release${version}/Commands COMMAND "${CMAKE_COMMAND}" "-DBIN=$<TARGET_FILE_DIR:${target}>"
      "-DSUFFIX=${CMAKE_EXECUTABLE_SUFFIX}" "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
      "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch-${version}"
      "-DCAN_DRAW=$<AND:$<BOOL:${BUTAI_WINDOW}>,$<PLATFORM_ID:Linux>>" -P "${folder}/commands.cmake")
    set_tests_properties(Release${version}/Commands PROPERTIES LABELS compat)
  endif()
endfunction()
add_release(0.1)
add_release(0.2)

# Their names are global, and they must see only the headers that they include.
set_source_files_properties(0.2/api/own_names.cpp 0.2/api/own_names_nav.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

function(add_game version)
  string(REPLACE . _ target compat_${version}_game)
  file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${version}/game/*.cpp")
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE butai::butai)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
endfunction()
add_game(0.1)
butai_add_assets(compat_0_1_game "0.1/files/keep-objects.csv")
add_game(0.2)

add_test(NAME Releases.AreFrozen COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/CheckFrozen.cmake")
set_tests_properties(Releases.AreFrozen PROPERTIES LABELS compat)
