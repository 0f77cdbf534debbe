# Builds Butai's libraries as static ones for a shipped game, and installs them as find_package expects them.
# SOURCES holds the system's source packages. SDL and oneTBB have builds of their own, but for SDL on the web.
cmake_minimum_required(VERSION 3.22)
project(libraries LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-w)  # A user can do nothing about their warnings.

# In the place where vcpkg puts one, so that butai_add_package finds both alike.
function(install_license name file)
  install(FILES "${file}" DESTINATION share/${name} RENAME copyright)
endfunction()

function(install_package package target)
  install(TARGETS ${target} EXPORT ${package} INCLUDES DESTINATION include ${ARGN})
  install(EXPORT ${package} NAMESPACE ${package}:: DESTINATION lib/cmake/${package} FILE ${package}Config.cmake)
endfunction()

function(add_static_library target folder)
  list(TRANSFORM ARGN PREPEND "${SOURCES}/${folder}/")
  file(GLOB sources ${ARGN})
  add_library(${target} STATIC ${sources})
endfunction()

# Headers serve any target. They are copied, as /usr/include as a whole must stay out of a cross compiler's sight.
function(install_headers debian_package)
  foreach(name IN LISTS ARGN)
    if(IS_DIRECTORY /usr/include/${name})
      install(DIRECTORY /usr/include/${name} TYPE INCLUDE)
    else()
      install(FILES /usr/include/${name} TYPE INCLUDE)
    endif()
  endforeach()
  string(REGEX REPLACE "^lib|3?-dev$" "" name ${debian_package})
  install_license(${name} /usr/share/doc/${debian_package}/copyright)
endfunction()

function(add_header_package package target)
  add_library(${target} INTERFACE)
  install_package(${package} ${target})
endfunction()

install_headers(libglm-dev glm)
add_header_package(glm glm)
install_headers(libcli11-dev CLI)
add_header_package(CLI11 CLI11)
install_headers(libfast-float-dev fast_float)
add_header_package(FastFloat fast_float)
install_headers(libfmt-dev fmt)
add_header_package(fmt fmt)
target_compile_definitions(fmt INTERFACE FMT_HEADER_ONLY)
install_headers(nlohmann-json3-dev nlohmann)
add_header_package(nlohmann_json nlohmann_json)
install(FILES /usr/share/cmake/nlohmann_json/nlohmann_jsonConfigVersion.cmake DESTINATION lib/cmake/nlohmann_json)
install_headers(libstb-dev stb)
install_headers(libtinygltf-dev tiny_gltf.h)
install_headers(libtomlplusplus-dev toml++)
install_headers(libutfcpp-dev utf8cpp)

add_static_library(z zlib adler32.c crc32.c compress.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c zutil.c)
install(TARGETS z)
install(FILES "${SOURCES}/zlib/zlib.h" "${SOURCES}/zlib/zconf.h" TYPE INCLUDE)
install_license(zlib "${SOURCES}/zlib/debian/copyright")

add_static_library(libzstd_static libzstd/lib common/*.c compress/*.c decompress/*.c)
target_compile_definitions(libzstd_static PRIVATE ZSTD_DISABLE_ASM)
install_package(zstd libzstd_static)
install(FILES "${SOURCES}/libzstd/lib/zstd.h" "${SOURCES}/libzstd/lib/zstd_errors.h" TYPE INCLUDE)
install_license(zstd "${SOURCES}/libzstd/LICENSE")

add_static_library(b64 libb64/src *.c)
target_include_directories(b64 PRIVATE "${SOURCES}/libb64/include")
install(TARGETS b64)
install(DIRECTORY "${SOURCES}/libb64/include/b64" TYPE INCLUDE)
install_license(libb64 "${SOURCES}/libb64/LICENSE")

# Only what chooses an instruction set at run time is compiled. The rest of Highway is in its headers.
add_static_library(hwy highway/hwy targets.cc per_target.cc)
target_include_directories(hwy PRIVATE "${SOURCES}/highway")
target_compile_definitions(hwy PRIVATE HWY_COMPILE_ONLY_SCALAR PUBLIC HWY_STATIC_DEFINE)
install_package(hwy hwy)
install(DIRECTORY "${SOURCES}/highway/hwy" TYPE INCLUDE FILES_MATCHING PATTERN *.h REGEX "/(contrib|examples|tests)$" EXCLUDE)
install_license(highway "${SOURCES}/highway/LICENSE")

add_static_library(pugixml pugixml/src pugixml.cpp)
install_package(pugixml pugixml)
install(FILES "${SOURCES}/pugixml/src/pugixml.hpp" "${SOURCES}/pugixml/src/pugiconfig.hpp" TYPE INCLUDE)
install_license(pugixml "${SOURCES}/pugixml/LICENSE.md")

if(EMSCRIPTEN)
  # SDL's own build takes over seven minutes just to configure here, and its source has a configuration for this.
  set(folders . atomic audio cpuinfo dynapi events file haptic joystick locale misc power render render/software sensor
    stdlib thread timer video video/yuv2rgb render/opengles2 thread/generic timer/unix loadso/dlopen
    audio/disk audio/dummy haptic/dummy sensor/dummy video/dummy */emscripten)
  list(TRANSFORM folders APPEND /*.c)
  add_static_library(SDL2 libsdl2/src ${folders})
  target_include_directories(SDL2 PUBLIC "$<BUILD_INTERFACE:${SOURCES}/libsdl2/include>")
  install_package(SDL2 SDL2 include/SDL2)
  install(DIRECTORY "${SOURCES}/libsdl2/include/" DESTINATION include/SDL2 FILES_MATCHING PATTERN *.h)
  set(sdl_headers "${SOURCES}/libsdl2/include")
else()
  set(sdl_headers "${CMAKE_INSTALL_PREFIX}/include/SDL2")
  install_license(oneTBB "${SOURCES}/onetbb/LICENSE.txt")
endif()
install_license(SDL2 "${SOURCES}/libsdl2/debian/copyright")

# With only the formats that Butai plays, and the Ogg decoder that the mixer has of its own.
add_static_library(SDL2_mixer libsdl2-mixer/src *.c codecs/*.c)
target_compile_definitions(SDL2_mixer PRIVATE MUSIC_WAV MUSIC_OGG OGG_USE_STB)
target_include_directories(SDL2_mixer PRIVATE "${sdl_headers}" "${SOURCES}/libsdl2-mixer/include"
  "${SOURCES}/libsdl2-mixer/src" "${SOURCES}/libsdl2-mixer/src/codecs")
target_link_libraries(SDL2_mixer INTERFACE "$<INSTALL_INTERFACE:SDL2::SDL2>")
install_package(SDL2_mixer SDL2_mixer)
install(FILES "${SOURCES}/libsdl2-mixer/include/SDL_mixer.h" DESTINATION include/SDL2)
install_license(SDL2_mixer "${SOURCES}/libsdl2-mixer/LICENSE.txt")

# The SDL back end's name differs between versions.
set(back_ends backends/imgui_impl_opengl3 backends/imgui_impl_sdl backends/imgui_impl_sdl2)
list(TRANSFORM back_ends APPEND .cpp OUTPUT_VARIABLE back_end_sources)
add_static_library(imgui imgui imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp imgui_demo.cpp ${back_end_sources})
target_include_directories(imgui PRIVATE "${sdl_headers}" "${SOURCES}/imgui" "${CMAKE_CURRENT_BINARY_DIR}/stb")
file(COPY /usr/include/stb DESTINATION "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(imgui PRIVATE $<$<BOOL:${EMSCRIPTEN}>:IMGUI_IMPL_OPENGL_ES3>)
target_link_libraries(imgui INTERFACE "$<INSTALL_INTERFACE:SDL2::SDL2>")
install_package(imgui imgui)
install(DIRECTORY "${SOURCES}/imgui/" TYPE INCLUDE FILES_MATCHING
  REGEX "/(imgui|imconfig|imgui_impl_(opengl3|sdl2?))\\.h$" REGEX "/(\\.pc|debian|docs|examples|misc|vulkan)$" EXCLUDE)
install_license(imgui "${SOURCES}/imgui/LICENSE.txt")

if(MINGW)
  install_license(mingw-w64 /usr/share/doc/mingw-w64-common/copyright)
elseif(EMSCRIPTEN)
  install_license(emscripten "$ENV{EMSCRIPTEN_ROOT}/LICENSE")
  install_license(musl "$ENV{EMSCRIPTEN_ROOT}/system/lib/libc/musl/COPYRIGHT")
endif()
