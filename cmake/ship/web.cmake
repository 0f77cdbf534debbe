# The toolchain of the Emscripten in EMSCRIPTEN_ROOT, which may also find what is in the prefix.
include("$ENV{EMSCRIPTEN_ROOT}/cmake/Modules/Platform/Emscripten.cmake")
list(APPEND CMAKE_FIND_ROOT_PATH ${CMAKE_PREFIX_PATH})
