// Images from files, on the graphics card.
#pragma once

#include <map>

#include "assets/model_data.hpp"
#include "butai/draw/asset_name.hpp"
#include "gl_objects.hpp"
#include "render/settings.hpp"

namespace butai::render {

class ImageTexture {
 public:
  ImageTexture(const assets::Bitmap& bitmap, const Quality& quality);

  void Bind(TextureUnit unit, const assets::Sampling& sampling) const;

  Vec2 size;
  bool hasAlpha = false;

 private:
  GlTexture texture_;
  gl::Enum minFilter_;
  bool hasAnisotropy_ = false;
};

/// The image files in use, each read when first drawn. Their colours are premultiplied, so that what a clear pixel
/// happens to hold never bleeds into its neighbours.
class Textures {
 public:
  explicit Textures(const Quality& quality) : quality_(quality) {}

  const ImageTexture& Get(AssetName file);

 private:
  Quality quality_;
  std::map<AssetName, ImageTexture> textures_;
};

}  // namespace butai::render
