#include "textures.hpp"

#include "assets/library.hpp"

namespace butai::render {
namespace {

gl::Enum WrapMode(assets::Wrap wrap) {
  if (wrap == assets::Wrap::Clamp) return gl::kClampToEdge;
  return wrap == assets::Wrap::Mirror ? gl::kMirroredRepeat : gl::kRepeat;
}

}  // namespace

ImageTexture::ImageTexture(const assets::Bitmap& bitmap, const Quality& quality)
    : size(bitmap.width, bitmap.height),
      minFilter_(quality.fineDetail ? gl::kLinearMipmapLinear : gl::kLinearMipmapNearest) {
  for (std::size_t at = 3; at < bitmap.bytes.size() && !hasAlpha; at += 4) hasAlpha = bitmap.bytes[at] < 255;
  BindTexture(TextureUnit::Image, gl::kTexture2D, texture_);
  gl::texImage2D(gl::kTexture2D, 0, gl::kRgba8, bitmap.width, bitmap.height, 0, gl::kRgba, gl::kUnsignedByte,
                 bitmap.bytes.data());
  gl::generateMipmap(gl::kTexture2D);
  hasAnisotropy_ = quality.fineDetail && HasAnisotropy();
}

void ImageTexture::Bind(TextureUnit unit, const assets::Sampling& sampling) const {
  BindTexture(unit, gl::kTexture2D, texture_);
  gl::texParameteri(gl::kTexture2D, gl::kTextureMinFilter, minFilter_);
  gl::texParameteri(gl::kTexture2D, gl::kTextureMagFilter, sampling.smooth ? gl::kLinear : gl::kNearest);
  gl::texParameteri(gl::kTexture2D, gl::kTextureWrapS, WrapMode(sampling.across));
  gl::texParameteri(gl::kTexture2D, gl::kTextureWrapT, WrapMode(sampling.down));
  // Some drivers ignore the nearest filter when anisotropic filtering is on.
  const bool isAnisotropic = sampling.smooth && sampling.across != assets::Wrap::Clamp;
  if (hasAnisotropy_) gl::texParameteri(gl::kTexture2D, gl::kTextureMaxAnisotropy, isAnisotropic ? kAnisotropy : 1);
}

const ImageTexture& Textures::Get(AssetName file) {
  if (const auto found = textures_.find(file); found != textures_.end()) return found->second;
  assets::Bitmap bitmap = assets::ReadBitmap(file);
  for (std::size_t at = 0; at < bitmap.bytes.size(); at += 4) {
    for (std::size_t part = at; part < at + 3; ++part) {
      bitmap.bytes[part] = static_cast<std::uint8_t>((bitmap.bytes[part] * bitmap.bytes[at + 3] + 127) / 255);
    }
  }
  return textures_.try_emplace(file, bitmap, quality_).first->second;
}

}  // namespace butai::render
