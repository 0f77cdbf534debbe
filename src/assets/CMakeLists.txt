# Linux distributions build stb and tinygltf as libraries. Elsewhere they are headers alone, which third_party.cpp compiles.
find_package(ButaiStb REQUIRED)
find_package(ButaiTinygltf REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
butai_add_module(assets PUBLIC butai::draw PRIVATE butai::text ButaiStb::stb ButaiTinygltf::tinygltf)
butai_link_for_build(butai_assets nlohmann_json::nlohmann_json)

set_source_files_properties(third_party.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(NOT ButaiStb_LIBRARY)
  target_compile_definitions(butai_assets PRIVATE BUTAI_COMPILE_STB)
endif()
if(NOT ButaiTinygltf_LIBRARY)
  target_compile_definitions(butai_assets PRIVATE BUTAI_COMPILE_TINYGLTF
    TINYGLTF_NO_FS TINYGLTF_NO_INCLUDE_JSON TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
endif()
