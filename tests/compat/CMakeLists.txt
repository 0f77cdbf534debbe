# Each release's folder is frozen: see docs/compatibility.md. Only this file, which builds them, may change.
set(release "${CMAKE_CURRENT_SOURCE_DIR}/0.1")
file(GLOB sources "${release}/api/*.cpp")
add_executable(compat_0_1_tests ${sources})
target_link_libraries(compat_0_1_tests PRIVATE GTest::gtest_main butai::core butai::math butai::fsm butai::nav butai::steering
  butai::collision butai::draw butai::stage butai::level butai::combat butai::ui butai::app)
target_compile_definitions(compat_0_1_tests PRIVATE COMPAT_FILES="${release}/files" $<$<BOOL:${BUTAI_TILED}>:COMPAT_TILED>)
gtest_discover_tests(compat_0_1_tests TEST_PREFIX Release0.1/ DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS compat)

add_executable(compat_0_1_game "${release}/game/main.cpp")
target_link_libraries(compat_0_1_game PRIVATE butai::butai)
butai_add_assets(compat_0_1_game "${release}/files/keep-objects.csv")
foreach(target compat_0_1_tests compat_0_1_game)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
endforeach()

add_test(NAME Release0.1/Commands COMMAND "${CMAKE_COMMAND}" "-DBIN=$<TARGET_FILE_DIR:compat_0_1_game>"
  "-DSUFFIX=${CMAKE_EXECUTABLE_SUFFIX}" "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}" "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch"
  "-DCAN_DRAW=$<AND:$<BOOL:${BUTAI_WINDOW}>,$<PLATFORM_ID:Linux>>" -P "${release}/commands.cmake")
add_test(NAME Releases.AreFrozen COMMAND "${CMAKE_COMMAND}" -P "${CMAKE_CURRENT_SOURCE_DIR}/CheckFrozen.cmake")
set_tests_properties(Release0.1/Commands Releases.AreFrozen PROPERTIES LABELS compat)
