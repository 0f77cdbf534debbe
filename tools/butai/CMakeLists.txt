find_package(CLI11 REQUIRED)
find_package(ButaiStb REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
include(EmbedTemplate.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(butai_tool ${sources})
target_link_libraries(butai_tool PRIVATE butai::collision butai::level butai::nav butai::text CLI11::CLI11 ButaiStb::stb
  nlohmann_json::nlohmann_json)
butai_use_private_headers(butai_tool level)
target_include_directories(butai_tool PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
set_target_properties(butai_tool PROPERTIES OUTPUT_NAME butai)
butai_strict_warnings(butai_tool)
if(NOT ButaiStb_LIBRARY)
  set_source_files_properties(picture.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_DEFINITIONS STB_IMAGE_WRITE_IMPLEMENTATION)
endif()

# So that the game that `butai new` writes is held to the project's warnings and lint.
if(BUTAI_TESTS)
  add_library(template_game OBJECT template/main.cpp)
  target_link_libraries(template_game PRIVATE butai::butai)
  butai_strict_warnings(template_game)
endif()
