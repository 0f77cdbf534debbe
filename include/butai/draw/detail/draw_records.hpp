// What a DrawList holds, as the renderer reads it. It may change from release to release.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "butai/draw/material.hpp"
#include "butai/draw/styles.hpp"
#include "butai/math/rotation.hpp"

namespace butai::detail {

class DrawRecords {
 public:
  struct Shape {
    Vec3 position;
    Quat rotation;
    Vec3 size;
    Material material;
    Primitive primitive;
  };
  struct Line {
    Vec3 from, to;
    Color color;
    float width;
  };
  struct Triangle {
    std::array<Vec3, 3> corners;
    std::array<Color, 3> colors;
  };
  struct Panel {
    Vec3 position;
    Vec2 size, offset;
    Color color;
  };
  struct Glow {
    Vec3 position;
    float size;
    Color color;
  };
  struct Light {
    Vec3 position;
    float range;
    Color color;
  };
  struct Label {
    Vec3 position;
    std::string text;
    LabelStyle style;
  };
  struct Text {
    std::string text;
    TextStyle style;
    /// Its place in the drawing order of screen items.
    std::size_t order;
  };
  struct Rect {
    RectStyle style;
    std::size_t order;
  };
  struct Image {
    AssetName file;
    ImageStyle style;
    std::size_t order;
  };
  struct Fade {
    Color color;
    std::size_t order;
  };
  struct Billboard {
    Vec3 position;
    Vec2 size;
    BillboardStyle style;
  };
  struct PlacedModel {
    AssetName file;
    Vec3 position;
    Quat rotation;
    float scale;
    ModelStyle style;
    std::uint32_t firstClip, clipCount;
  };

  [[nodiscard]] std::span<const Shape> Shapes() const;
  [[nodiscard]] std::span<const Line> Lines() const;
  [[nodiscard]] std::span<const Triangle> Triangles() const;
  [[nodiscard]] std::span<const Panel> Panels() const;
  [[nodiscard]] std::span<const Glow> Glows() const;
  [[nodiscard]] std::span<const Light> Lights() const;
  [[nodiscard]] std::span<const Label> Labels() const;
  [[nodiscard]] std::span<const Text> Texts() const;
  [[nodiscard]] std::span<const Rect> Rects() const;
  [[nodiscard]] std::span<const Image> Images() const;
  [[nodiscard]] std::span<const Fade> Fades() const;
  [[nodiscard]] std::span<const Billboard> Billboards() const;
  [[nodiscard]] std::span<const PlacedModel> Models() const;
  [[nodiscard]] std::span<const ClipTime> PoseOf(const PlacedModel& model) const;

  // Nothing here is inline, or every file of a game would compile fourteen kinds of vector.
  DrawRecords();
  DrawRecords(const DrawRecords& other);
  DrawRecords& operator=(const DrawRecords& other);
  ~DrawRecords();

 protected:
  // NOLINTBEGIN(readability-identifier-naming): only DrawList uses them.
  std::vector<Shape> shapes_;
  std::vector<Line> lines_;
  std::vector<Triangle> triangles_;
  std::vector<Panel> panels_;
  std::vector<Glow> glows_;
  std::vector<Light> lights_;
  std::vector<Label> labels_;
  std::vector<Text> texts_;
  std::vector<Rect> rects_;
  std::vector<Image> images_;
  std::vector<Fade> fades_;
  std::vector<Billboard> billboards_;
  std::vector<PlacedModel> models_;
  std::vector<ClipTime> clips_;
  std::size_t screenItemCount_ = 0;
  // NOLINTEND(readability-identifier-naming)
};

}  // namespace butai::detail
