#ifdef BUTAI_COMPILE_STB
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#include <stb_image.h>
#endif

#ifdef BUTAI_COMPILE_TINYGLTF
#include <fstream>  // tinygltf needs it even with TINYGLTF_NO_FS
#include <nlohmann/json.hpp>
#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
#endif
