#include "render/image.hpp"

#include <stb_image_write.h>

#include <new>

namespace butai::render {

std::string EncodePng(const Image& image) {
  std::vector<std::uint8_t> rgb;
  rgb.reserve(image.pixels.size() * 3);
  for (const Rgba& pixel : image.pixels) {
    rgb.push_back(pixel.r);
    rgb.push_back(pixel.g);
    rgb.push_back(pixel.b);
  }
  std::string bytes;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
  };
  if (!stbi_write_png_to_func(append, &bytes, image.width, image.height, 3, rgb.data(), 0)) throw std::bad_alloc();
  return bytes;
}

}  // namespace butai::render
