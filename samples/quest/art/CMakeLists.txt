# butai::assets brings stb and tinygltf, which are used here to write files.
find_package(ButaiStb REQUIRED)
find_package(ButaiTinygltf REQUIRED)
butai_add_program(quest_art butai::math butai::assets ButaiStb::stb ButaiTinygltf::tinygltf)
target_compile_definitions(quest_art PRIVATE TINYGLTF_NO_FS TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)

set(stamp "${CMAKE_CURRENT_BINARY_DIR}/made-$<CONFIG>")
add_custom_command(OUTPUT "${stamp}"
  COMMAND "${CMAKE_COMMAND}" -E chdir "$<TARGET_FILE_DIR:quest_art>" "$<TARGET_FILE:quest_art>" assets/quest
  COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
  DEPENDS quest_art
  COMMENT "Making quest's models, pictures and sounds"
  VERBATIM)
add_custom_target(quest_art_files DEPENDS "${stamp}")
