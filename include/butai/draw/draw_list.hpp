#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "butai/draw/material.hpp"
#include "butai/draw/styles.hpp"
#include "butai/draw/view.hpp"
#include "butai/math/rotation.hpp"

namespace butai {

/// One frame's picture. Text is UTF-8, and may have several lines. On the screen, what is added later covers
/// what was added before.
class DrawList {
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
    /// Its place among all that is on the screen.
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

  Camera camera;
  Environment environment;

  /// Removes all that was added, and keeps the memory, the camera and the environment.
  void Clear();

  /// `size` is the full extents. A capsule keeps round ends at any size.
  void AddShape(Primitive primitive, Vec3 position, Quat rotation, Vec3 size, const Material& material) {
    shapes_.push_back({position, rotation, size, material, primitive});
  }
  /// A glTF file, in a blend of its clips, or at rest if none is given.
  void AddModel(AssetName file, Vec3 position, Quat rotation = kNoRotation, float scale = 1,
                const ModelStyle& style = {}, std::span<const ClipTime> pose = {});
  /// `width` is in pixels. A line that lies on a surface shows on top of it.
  void AddLine(Vec3 from, Vec3 to, Color color, float width = 1.5f) { lines_.push_back({from, to, color, width}); }
  /// Unlit and seen from both sides, with a colour for each corner. It too shows on top of a surface that it lies on.
  void AddTriangle(Vec3 a, Vec3 b, Vec3 c, Color colorA, Color colorB, Color colorC) {
    triangles_.push_back({{a, b, c}, {colorA, colorB, colorC}});
  }
  /// An unlit rectangle that faces the camera, in metres, moved right and up by `offset`.
  /// A later panel covers an earlier one, so an HP bar is its background and then its fill.
  void AddPanel(Vec3 position, Vec2 size, Color color, Vec2 offset = {0, 0}) {
    panels_.push_back({position, size, offset, color});
  }
  /// A soft ball of light `size` metres across, such as a spark or a flame. Alpha is its strength.
  void AddGlow(Vec3 position, float size, Color color) { glows_.push_back({position, size, color}); }
  /// A picture `size` metres across that faces the camera. Nearer ones cover farther ones.
  void AddBillboard(Vec3 position, Vec2 size, const BillboardStyle& style = {}) {
    billboards_.push_back({position, size, style});
  }
  /// Lights shapes within `range`. Alpha is its strength. The eight nearest to the camera's target are used.
  void AddLight(Vec3 position, float range, Color color) { lights_.push_back({position, range, color}); }
  /// Text centred on a point of the world.
  void AddLabel(Vec3 position, std::string_view text, const LabelStyle& style = {});
  /// Text on the screen.
  void AddText(std::string_view text, const TextStyle& style = {});
  /// A rectangle on the screen.
  void AddRect(const RectStyle& style) { rects_.push_back({style, onScreen_++}); }
  /// A PNG or JPEG file on the screen.
  void AddImage(AssetName file, const ImageStyle& style = {}) { images_.push_back({file, style, onScreen_++}); }
  /// Covers the whole screen, as far as the colour's alpha says.
  void AddFade(Color color) { fades_.push_back({color, onScreen_++}); }

  [[nodiscard]] std::span<const Shape> Shapes() const { return shapes_; }
  [[nodiscard]] std::span<const Line> Lines() const { return lines_; }
  [[nodiscard]] std::span<const Triangle> Triangles() const { return triangles_; }
  [[nodiscard]] std::span<const Panel> Panels() const { return panels_; }
  [[nodiscard]] std::span<const Glow> Glows() const { return glows_; }
  [[nodiscard]] std::span<const Light> Lights() const { return lights_; }
  [[nodiscard]] std::span<const Label> Labels() const { return labels_; }
  [[nodiscard]] std::span<const Text> Texts() const { return texts_; }
  [[nodiscard]] std::span<const Rect> Rects() const { return rects_; }
  [[nodiscard]] std::span<const Image> Images() const { return images_; }
  [[nodiscard]] std::span<const Fade> Fades() const { return fades_; }
  [[nodiscard]] std::span<const Billboard> Billboards() const { return billboards_; }
  [[nodiscard]] std::span<const PlacedModel> Models() const { return models_; }
  [[nodiscard]] std::span<const ClipTime> PoseOf(const PlacedModel& model) const {
    return std::span(clips_).subspan(model.firstClip, model.clipCount);
  }

 private:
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
  std::size_t onScreen_ = 0;
};

}  // namespace butai
