#include "shape_batches.hpp"

#include <algorithm>

namespace butai::render {
namespace {

// A shape gets a contact shadow if its radius, counted up to the first number in metres, covers this many pixels.
constexpr float kMaxContactRadius = 0.5f;
constexpr float kMinContactPixels = 5;
// The shader divides by a shape's size.
constexpr float kMinShapeExtent = 1e-4f;

ShapeInstance InstanceOf(const DrawList::Shape& shape, Vec3 offset) {
  const Material& material = shape.material;
  const auto extent = [](float size) { return std::max(std::abs(size), kMinShapeExtent); };
  const int eyes = material.eyes ? (shape.primitive == Primitive::Cone ? 2 : 1) : 0;
  return {offset,
          {shape.rotation.x, shape.rotation.y, shape.rotation.z, shape.rotation.w},
          {extent(shape.size.x), extent(shape.size.y), extent(shape.size.z)},
          ToRgba(material.color),
          static_cast<std::uint8_t>(material.texture <= Texture::Stone ? material.texture : Texture::Plain),
          ToByte(material.glow),
          ToByte(material.gloss),
          static_cast<std::uint8_t>(eyes),
          ToRgba(material.flash)};
}

// The largest radius of a curved outline, which decides how many segments it needs.
float CurveRadius(Primitive primitive, Vec3 size) {
  return std::max({size.x, size.z, primitive == Primitive::Sphere ? size.y : 0}) / 2;
}

// The shape that all others stand on or above, if there is one. It casts no useful shadow, yet would fill both shadow
// maps.
const DrawList::Shape* FindGround(std::span<const DrawList::Shape> shapes, float lowestModel) {
  const auto halfHeight = [](const DrawList::Shape& shape) {
    const bool upright = std::abs(shape.rotation.x) + std::abs(shape.rotation.z) < 1e-5f;
    return (upright ? std::abs(shape.size.y) : Length(shape.size)) / 2;
  };
  const DrawList::Shape* lowest = nullptr;
  float lowestBottom = 1e30f, nextBottom = lowestModel;
  for (const DrawList::Shape& shape : shapes) {
    const float bottom = shape.position.y - halfHeight(shape);
    nextBottom = std::min(nextBottom, std::max(lowestBottom, bottom));
    if (bottom < lowestBottom) {
      lowestBottom = bottom;
      lowest = &shape;
    }
  }
  constexpr float kGroundOverlap = 0.02f;
  return lowest && lowest->position.y + halfHeight(*lowest) < nextBottom + kGroundOverlap ? lowest : nullptr;
}

}  // namespace

void ShapeBatches::Clear() {
  for (InstancesByMesh* batches : {&opaque, &casters[0], &casters[1]}) {
    for (std::vector<ShapeInstance>& instances : *batches) instances.clear();
  }
  opaqueWithImage.clear();
  unsorted_.clear();
  contactShadowCasters.clear();
  patterns.reset();
  boxesHaveEyes = false;
  inView = 0;
}

void ShapeBatches::Build(std::span<const DrawList::Shape> shapes, const Viewpoint& view, const ShadowView& sun,
                         float lowestModel) {
  Clear();
  const DrawList::Shape* ground = sun.axes.forward.y < 0 ? FindGround(shapes, lowestModel) : nullptr;
  for (std::size_t index = 0; index < shapes.size(); ++index) {
    const DrawList::Shape& shape = shapes[index];
    const Vec3 offset = shape.position - view.eye;
    const float radius = Length(shape.size) / 2;
    if (!(radius > 0 && radius + LengthSquared(offset) < Viewpoint::kMaxSquaredDistance && shape.material.color.a > 0))
      continue;
    const ShapeInstance instance = InstanceOf(shape, offset);
    if (sun.castsShadows && shape.material.castsShadow && shape.material.color.a > ShadowView::kMinCasterAlpha &&
        &shape != ground) {
      AddCaster(instance, shape.primitive, radius, sun);
    }
    if (!view.Sees(offset, radius)) continue;

    ++inView;
    patterns[instance.pattern] = true;
    const float pixelsPerMetre = view.PixelsPerMetre(view.Depth(offset) - radius);
    const int mesh = ChooseMesh(shape.primitive, CurveRadius(shape.primitive, instance.size) * pixelsPerMetre);
    boxesHaveEyes |= mesh == kBoxMesh && shape.material.eyes;
    const AssetName image = shape.material.image;
    const TiledImage tiledImage{image, !image.IsEmpty() && shape.material.imageSize > 0 ? shape.material.imageSize : 0};
    if (instance.color.a < 255) {
      unsorted_.push_back({LengthSquared(offset), {mesh, tiledImage}, index, instance});
      continue;
    }
    (image.IsEmpty() ? opaque : opaqueWithImage[tiledImage])[mesh].push_back(instance);
    if (std::min(radius, kMaxContactRadius) * pixelsPerMetre > kMinContactPixels) contactShadowCasters.push_back(index);
  }
  // The largest box is nearly always the floor. Drawn last, it is not shaded where other things cover it.
  std::vector<ShapeInstance>& boxes = opaque[kBoxMesh];
  const auto smaller = [](const auto& a, const auto& b) { return a.size.x * a.size.z < b.size.x * b.size.z; };
  if (!boxes.empty()) {
    const auto floor = std::max_element(boxes.begin(), boxes.end(), smaller);
    std::rotate(floor, floor + 1, boxes.end());
  }
  SortTranslucent();
}

void ShapeBatches::AddCaster(const ShapeInstance& instance, Primitive primitive, float radius, const ShadowView& sun) {
  const std::array<bool, 2> needed = sun.CascadesOf(instance.offset, radius);
  for (std::size_t i = 0; i < needed.size(); ++i) {
    if (!needed[i]) continue;
    // The filter blurs a shadow's outline, so it needs half the detail that the shape itself would.
    const float texels = CurveRadius(primitive, instance.size) / sun.cascades[i].texel;
    casters[i][ChooseMesh(primitive, texels / 2)].push_back(instance);
  }
}

void ShapeBatches::SortTranslucent() {
  SortIntoRuns(unsorted_);
  translucent.clear();
  translucentRuns.clear();
  for (std::size_t i = 0; i < unsorted_.size(); ++i) {
    const Unsorted& shape = unsorted_[i];
    if (i == 0 || shape.kind != unsorted_[i - 1].kind)
      translucentRuns.push_back({shape.kind.first, shape.kind.second, 0});
    ++translucentRuns.back().count;
    translucent.push_back(shape.instance);
  }
}

}  // namespace butai::render
