#pragma once

#include <span>
#include <string_view>

#include "butai/draw/detail/draw_records.hpp"
#include "butai/draw/material.hpp"
#include "butai/draw/styles.hpp"
#include "butai/draw/view.hpp"
#include "butai/math/rotation.hpp"

namespace butai {

/// One frame's picture. Text is UTF-8, and may have several lines. On the screen, what is added later covers
/// what was added before.
class DrawList : public detail::DrawRecords {
 public:
  Camera camera;
  Environment environment;

  /// Removes all that was added, and keeps the memory, the camera and the environment.
  void Clear();

  /// `size` is the full extents. A capsule keeps round ends at any size.
  void AddShape(Primitive primitive, Vec3 position, Quat rotation, Vec3 size, const Material& material);
  /// A glTF file, in a blend of its clips, or at rest if none is given.
  void AddModel(AssetName file, Vec3 position, Quat rotation = kNoRotation, float scale = 1,
                const ModelStyle& style = {}, std::span<const ClipTime> pose = {});
  /// `width` is in pixels. A line that lies on a surface shows on top of it.
  void AddLine(Vec3 from, Vec3 to, Color color, float width = 1.5f);
  /// Unlit and seen from both sides, with a colour for each corner. It too shows on top of a surface that it lies on.
  void AddTriangle(Vec3 a, Vec3 b, Vec3 c, Color colorA, Color colorB, Color colorC);
  /// An unlit rectangle that faces the camera, in metres, moved right and up by `offset`.
  /// A later panel covers an earlier one, so an HP bar is its background and then its fill.
  void AddPanel(Vec3 position, Vec2 size, Color color, Vec2 offset = {0, 0});
  /// A soft ball of light `size` metres across, such as a spark or a flame. Alpha is its strength.
  void AddGlow(Vec3 position, float size, Color color);
  /// A picture `size` metres across that faces the camera. Nearer ones cover farther ones.
  void AddBillboard(Vec3 position, Vec2 size, const BillboardStyle& style = {});
  /// Lights shapes and models within `range`. Alpha is its strength. Past 64 in view, the lesser ones fade out.
  void AddLight(Vec3 position, float range, Color color);
  /// Text centred on a point of the world.
  void AddLabel(Vec3 position, std::string_view text, const LabelStyle& style = {});
  /// Text on the screen.
  void AddText(std::string_view text, const TextStyle& style = {});
  /// A rectangle on the screen.
  void AddRect(const RectStyle& style);
  /// A PNG or JPEG file on the screen.
  void AddImage(AssetName file, const ImageStyle& style = {});
  /// Covers the whole screen, with the colour's alpha as its opacity.
  void AddFade(Color color);
};

}  // namespace butai
