find_package(SDL2 REQUIRED)
# SDL2_mixer has come with a CMake package since 2.6.
find_package(SDL2_mixer REQUIRED)
butai_add_module(audio PUBLIC butai::draw butai::text PRIVATE butai::assets SDL2::SDL2 SDL2_mixer::SDL2_mixer)
target_compile_definitions(butai_audio PRIVATE SDL_MAIN_HANDLED)
