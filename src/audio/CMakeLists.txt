find_package(SDL2 REQUIRED)
find_package(ButaiMixer REQUIRED)
butai_add_module(audio PUBLIC butai::draw butai::text PRIVATE SDL2::SDL2 ButaiMixer::mixer)
target_compile_definitions(butai_audio PRIVATE SDL_MAIN_HANDLED)
