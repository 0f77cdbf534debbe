#include "assets/bitmap.hpp"

#include <stb_image.h>

#include <memory>
#include <string>

#include "butai/core/input_error.hpp"

namespace butai::assets {

Bitmap DecodeBitmap(std::string_view file) {
  const bool isPng = file.starts_with("\x89PNG");
  if (!isPng && !file.starts_with("\xFF\xD8\xFF")) {
    throw InputError({}, file.empty() ? "the image is empty" : "this is not a PNG or JPEG image; save it as one");
  }
  const std::string damaged = std::string("the ") + (isPng ? "PNG" : "JPEG") + " image is damaged or cut short";
  const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
  const auto size = static_cast<int>(file.size());
  Bitmap bitmap;
  int channels = 0;
  if (stbi_info_from_memory(bytes, size, &bitmap.width, &bitmap.height, &channels) == 0) throw InputError({}, damaged);
  if (bitmap.width > kMaxBitmapSide || bitmap.height > kMaxBitmapSide) {
    throw InputError({}, "the image is " + std::to_string(bitmap.width) + " x " + std::to_string(bitmap.height) +
                             " pixels, and the limit is 8,192 a side");
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(bytes, size, &bitmap.width, &bitmap.height, &channels, 4), stbi_image_free);
  if (!pixels) throw InputError({}, damaged);
  bitmap.bytes.assign(pixels.get(), pixels.get() + std::size_t{4} * bitmap.width * bitmap.height);
  return bitmap;
}

Bitmap PlaceholderBitmap() {
  constexpr int kSide = 64, kSquare = 16;
  Bitmap bitmap{kSide, kSide, {}};
  for (int pixel = 0; pixel < kSide * kSide; ++pixel) {
    const std::uint8_t level = (pixel % kSide / kSquare + pixel / kSide / kSquare) % 2 == 0 ? 255 : 24;
    for (const int part : {int{level}, 0, int{level}, 255}) bitmap.bytes.push_back(static_cast<std::uint8_t>(part));
  }
  return bitmap;
}

}  // namespace butai::assets
