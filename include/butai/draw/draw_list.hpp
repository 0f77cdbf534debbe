#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "butai/draw/material.hpp"
#include "butai/draw/view.hpp"
#include "butai/math/rotation.hpp"

namespace butai {

/// A point of the screen, and the matching point of whatever is placed there.
enum class Anchor : std::uint8_t { TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight };

/// Text on the screen. Lengths are pixels of a window 720 high, and scale with the window.
struct TextStyle {
  Anchor anchor = Anchor::TopLeft;
  /// From the anchor, rightward and downward.
  Vec2 offset{0, 0};
  float size = 20;
  Color color = colors::kWhite;
  /// A plate behind the text.
  Color background = colors::kClear;
};

/// Text at a point of the world.
struct LabelStyle {
  Color color = colors::kWhite;
  /// In pixels of a window 720 high, at any distance. Such a label shows through walls.
  float size = 20;
  /// If above 0, the height in metres instead. Such a label shrinks with distance, and walls hide it.
  float worldSize = 0;
};

/// One frame's picture. Text is UTF-8, and may have several lines.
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
  };

  Camera camera;
  Environment environment;

  /// Removes all that was added, and keeps the memory, the camera and the environment.
  void Clear();

  /// `size` is the full extents. A capsule keeps round ends at any size.
  void AddShape(Primitive primitive, Vec3 position, Quat rotation, Vec3 size, const Material& material) {
    shapes_.push_back({position, rotation, size, material, primitive});
  }
  /// `width` is in pixels. A line that lies on a surface shows on top of it.
  void AddLine(Vec3 from, Vec3 to, Color color, float width = 1.5f) { lines_.push_back({from, to, color, width}); }
  /// An unlit rectangle that faces the camera, in metres, moved right and up by `offset`.
  /// A later panel covers an earlier one, so an HP bar is its background and then its fill.
  void AddPanel(Vec3 position, Vec2 size, Color color, Vec2 offset = {0, 0}) {
    panels_.push_back({position, size, offset, color});
  }
  /// A soft ball of light `size` metres across, such as a spark or a flame. Alpha is its strength.
  void AddGlow(Vec3 position, float size, Color color) { glows_.push_back({position, size, color}); }
  /// Lights shapes within `range`. Alpha is its strength. The eight nearest to the camera's target are used.
  void AddLight(Vec3 position, float range, Color color) { lights_.push_back({position, range, color}); }
  /// Text centred on a point of the world.
  void AddLabel(Vec3 position, std::string_view text, const LabelStyle& style = {});
  /// Text on the screen.
  void AddText(std::string_view text, const TextStyle& style = {});

  [[nodiscard]] std::span<const Shape> Shapes() const { return shapes_; }
  [[nodiscard]] std::span<const Line> Lines() const { return lines_; }
  [[nodiscard]] std::span<const Panel> Panels() const { return panels_; }
  [[nodiscard]] std::span<const Glow> Glows() const { return glows_; }
  [[nodiscard]] std::span<const Light> Lights() const { return lights_; }
  [[nodiscard]] std::span<const Label> Labels() const { return labels_; }
  [[nodiscard]] std::span<const Text> Texts() const { return texts_; }

 private:
  std::vector<Shape> shapes_;
  std::vector<Line> lines_;
  std::vector<Panel> panels_;
  std::vector<Glow> glows_;
  std::vector<Light> lights_;
  std::vector<Label> labels_;
  std::vector<Text> texts_;
};

}  // namespace butai
