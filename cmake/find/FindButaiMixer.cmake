# Makes ButaiMixer::mixer from whichever of SDL2_mixer's shared and static libraries the system has.
find_package(SDL2_mixer CONFIG QUIET)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ButaiMixer REQUIRED_VARS SDL2_mixer_CONFIG REASON_FAILURE_MESSAGE "Install SDL2_mixer (libsdl2-mixer-dev).")
if(ButaiMixer_FOUND AND NOT TARGET ButaiMixer::mixer)
  add_library(ButaiMixer::mixer INTERFACE IMPORTED)
  target_link_libraries(ButaiMixer::mixer INTERFACE
    $<IF:$<TARGET_EXISTS:SDL2_mixer::SDL2_mixer>,SDL2_mixer::SDL2_mixer,SDL2_mixer::SDL2_mixer-static>)
endif()
