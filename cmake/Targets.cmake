# How every module, program and test of Butai is declared.
# Each takes all the .cpp files of its folder, so adding a file needs no edit here.

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
  find_program(BUTAI_CCACHE ccache)
  if(BUTAI_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${BUTAI_CCACHE}")
  endif()
endif()

# Unity builds are much quicker. As plain variables, these don't reach a game that fetches Butai.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)
endif()

# Unity builds and header-only libraries overflow the usual object format of Windows.
if(MSVC)
  add_compile_options(/bigobj)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
elseif(MINGW)
  add_compile_options(-Wa,-mbig-obj)
endif()

# The header-only libraries among these are needed only to build Butai. A game must link the others: vcpkg compiles CLI11.
function(butai_link_for_build target)
  foreach(library IN LISTS ARGN)
    get_target_property(type ${library} TYPE)
    if(type STREQUAL "INTERFACE_LIBRARY")
      set(library "$<BUILD_INTERFACE:${library}>")
    endif()
    target_link_libraries(${target} PRIVATE ${library})
  endforeach()
endfunction()

function(butai_folder_sources out)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/*.cpp")
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

function(butai_add_subdirectories parent)
  file(GLOB lists CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt")
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endfunction()

function(butai_strict_warnings target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /permissive- $<$<BOOL:${BUTAI_WERROR}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wshadow -Wold-style-cast
      -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough $<$<BOOL:${BUTAI_WERROR}>:-Werror>)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
      target_compile_options(${target} PRIVATE -Wno-restrict)  # fires inside std::string at -O3: GCC bug 105329
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
      target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)  # fires inside libstdc++ 12's stable_sort
    endif()
  endif()
endfunction()

# butai_add_module(name [PUBLIC targets...] [PRIVATE targets...]) makes butai::name.
# A folder with no sources gives a header-only module. Private headers that other modules use are in include/name, and
# are included as "name/file.hpp". The rest lie beside the sources, and are included as "file.hpp".
function(butai_add_module name)
  cmake_parse_arguments(arg "" "" "PUBLIC;PRIVATE" ${ARGN})
  butai_folder_sources(sources)
  set(target butai_${name})
  if(sources)
    add_library(${target} STATIC ${sources})
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    # MSVC can't link a debug game to an optimised library, so both are installed side by side.
    set_target_properties(${target} PROPERTIES DEBUG_POSTFIX _debug)
    butai_strict_warnings(${target})
  else()
    add_library(${target} INTERFACE)
    target_link_libraries(${target} INTERFACE ${arg_PUBLIC})
  endif()
  add_library(butai::${name} ALIAS ${target})
endfunction()

# butai_vector_sources(module files...) names the sources that Highway compiles once for each instruction set.
function(butai_vector_sources name)
  find_package(hwy REQUIRED)
  target_link_libraries(butai_${name} PRIVATE hwy::hwy)
  target_include_directories(butai_${name} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")  # Each includes itself.
  set(options "")
  if(NOT MSVC)
    # Unoptimised, every operation on a vector would be a call. Fused multiply-add would change results with the width.
    set(options $<$<CONFIG:Debug>:-O1> -ffp-contract=off -fno-strict-aliasing)
  endif()
  if(MINGW)
    list(APPEND options -Wa,-muse-unaligned-vector-move)  # GCC doesn't align the stack for AVX: GCC bug 54412
  elseif(EMSCRIPTEN)
    list(APPEND options -msimd128)
  endif()
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "${options}")
endfunction()

# butai_add_program(name libraries...) makes bin/name.
function(butai_add_program name)
  butai_folder_sources(sources)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN})
  butai_strict_warnings(${name})
endfunction()

# butai_add_tests(name libraries...) makes bin/name_tests, whose tests carry the label `name`.
function(butai_add_tests name)
  butai_folder_sources(sources)
  set(target ${name}_tests)
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE ${ARGN} butai_test_support GTest::gtest_main)
  butai_use_all_headers(${target})
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${name} TIMEOUT 600)
endfunction()
