// The options of what a DrawList takes. On the screen, lengths are pixels of a window 720 high, and scale with it.
#pragma once

#include <cstdint>
#include <optional>

#include "butai/draw/asset_name.hpp"
#include "butai/draw/color.hpp"
#include "butai/math/vector.hpp"

namespace butai {

/// A point of the screen, and the matching point of whatever is placed there.
enum class Anchor : std::uint8_t { TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight };

/// Text on the screen.
struct TextStyle {
  Anchor anchor = Anchor::TopLeft;
  /// From the anchor, rightward and downward.
  Vec2 offset{0, 0};
  float size = 20;
  Color color = colors::kWhite;
  /// A rectangle behind the text.
  Color background = colors::kClear;
  /// The point of the text that goes there, if not the one that matches the anchor. Lines align to the same side.
  std::optional<Anchor> pivot{};
  /// A TrueType or OpenType file. The system's Japanese font draws the characters that it lacks.
  AssetName font{};
  /// Longer lines wrap; 0 for the width of the window.
  float width = 0;
  /// A thin outline that keeps it readable on any background.
  bool outlined = true;
};

/// A rectangle on the screen.
struct RectStyle {
  Anchor anchor = Anchor::TopLeft;
  Vec2 offset{0, 0};
  Vec2 size{100, 100};
  Color color = colors::kWhite;
  /// Of its corners.
  float radius = 0;
  /// The width of a border, which lies inside `size`.
  float outline = 0;
  Color outlineColor = colors::kWhite;
  /// The point of the rectangle that goes there, if not the one that matches the anchor.
  std::optional<Anchor> pivot{};
};

/// A rectangle of an image, whose top left is (0, 0) and bottom right (1, 1). Swapping the ends mirrors it.
struct ImagePart {
  Vec2 from{0, 0};
  Vec2 to{1, 1};
};

/// A PNG or JPEG file on the screen.
struct ImageStyle {
  Anchor anchor = Anchor::TopLeft;
  Vec2 offset{0, 0};
  /// One side of 0 keeps the image's proportions, and two its own size.
  Vec2 size{0, 0};
  /// Multiplies the image.
  Color color = colors::kWhite;
  ImagePart part{};
  /// The point of the image that goes there, if not the one that matches the anchor.
  std::optional<Anchor> pivot{};
  /// Clockwise about its centre, in radians.
  float turn = 0;
  /// Off for pixel art.
  bool smooth = true;
};

/// Text at a point of the world.
struct LabelStyle {
  Color color = colors::kWhite;
  /// In pixels of a window 720 high, at any distance. Such a label shows through walls.
  float size = 20;
  /// If above 0, the height in metres instead. Such a label shrinks with distance, and walls hide it.
  float worldSize = 0;
  AssetName font{};
};

/// An unlit picture in the world that faces the camera, such as a particle.
struct BillboardStyle {
  /// Multiplies the image.
  Color color = colors::kWhite;
  /// Without one it is a soft disc.
  AssetName image{};
  /// Additive blending, as for fire. Otherwise it covers what is behind it, as smoke does.
  bool additive = false;
  /// Clockwise, in radians.
  float turn = 0;
  ImagePart part{};
};

/// How a glTF file is shown.
struct ModelStyle {
  /// Multiplies the file's colours. An alpha below 1 is see-through.
  Color color = colors::kWhite;
  /// From 0, as the file has it, to 1, all of it shining in `color`.
  float glow = 0;
  bool castsShadow = true;
  /// Nodes that are left out, with all their children.
  AssetNames hidden{};
  /// An unlit colour that covers it, whatever its own colours are, as in a hit flash. Its alpha is how much.
  Color flash = colors::kWhite.WithAlpha(0);
  /// Other glTF files, whose clips it has too.
  AssetNames clipFiles{};
};

/// A time in one of a model's clips, and its weight in the pose.
struct ClipTime {
  /// With no name, the pose that the file has at rest.
  AssetName clip{};
  float weight = 1;
  /// Seconds from the start.
  double time = 0;
  /// If not, it stays at its end.
  bool loop = true;
  /// Counts `time` in lengths of the clip instead.
  bool inLengths = false;
  /// Leaves out the clip's root motion.
  /// @private
  bool inPlace = false;
  /// A joint. The clip then moves only that and all below it, and covers the other clips there by its weight.
  /// @private
  AssetName layer{};
};

}  // namespace butai
