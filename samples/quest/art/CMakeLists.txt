# The code that makes art is a library, which siege uses too. butai::assets brings stb and tinygltf, to write the files.
find_package(ButaiStb REQUIRED)
find_package(ButaiTinygltf REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(art_kit STATIC ${sources})
target_link_libraries(art_kit PUBLIC butai::math PRIVATE butai::assets ButaiStb::stb ButaiTinygltf::tinygltf)
target_compile_definitions(art_kit PRIVATE TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
butai_strict_warnings(art_kit)

add_executable(quest_art main.cpp)
target_link_libraries(quest_art PRIVATE art_kit)
butai_strict_warnings(quest_art)
