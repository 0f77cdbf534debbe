#include "masonry.hpp"

#include <cmath>

#include "../../quest/art/palette.hpp"
#include "../../quest/art/picture.hpp"

namespace art {
namespace {

constexpr std::uint32_t kWallPaint = 0xC8C2BC, kFloorPaint = 0xC4BCB4;

Vec4 Planks(Vec2 at) {
  const float across = at.y * 6, plank = std::floor(across);
  const float edge = Saturate((0.47f - std::abs(across - plank - 0.5f)) * 14);
  const float grain = Blotches({at.x, std::fmod(at.y * 6, 1.0f)}, 5);
  return {Vec3(0.5f + edge * (0.3f + 0.1f * grain + 0.1f * Random(static_cast<int>(plank)).Float())), 1};
}

}  // namespace

void AddBlock(Mesh& mesh, Vec3 low, Vec3 high) { mesh.Box((low + high) / 2.0f, high - low); }

Masonry::Masonry()
    : stone(AddMesh("Walls", "masonry")),
      paving(AddMesh("Floors", "paving")),
      timber(AddMesh("Timber", "planks")),
      decor(AddMesh("Decor-nocol", "")) {
  scene.images = {{"masonry", ToPng(160, 160, [](Vec2 at) { return Paving(at, 4); })},
                  {"paving", ToPng(128, 128, [](Vec2 at) { return Paving(at, 2); })},
                  {"planks", ToPng(96, 96, Planks)}};
}

Mesh& Masonry::AddMesh(const char* name, const char* image) {
  return scene.nodes.emplace_back(Node{.name = name, .image = image}).mesh;
}

Node& Masonry::Mark(const char* kind, Vec3 at, float heading) {
  return scene.nodes.emplace_back(Node{.name = kind, .at = at, .heading = heading});
}

void Masonry::Wall(Vec3 low, Vec3 high) { AddBlock(stone.Paint(kWallPaint), low, high); }

void Masonry::Platform(Vec3 low, Vec3 high) {
  Wall(low, high - kUp * 0.2f);
  AddBlock(paving.Paint(kFloorPaint), {low.x, high.y - 0.2f, low.z}, high);
}

void Masonry::Parapet(Vec3 from, Vec3 to) {
  const float length = Distance(from, to);
  const Vec3 turn{0, Degrees(HeadingOf(to - from)), 0};
  stone.Paint(kWallPaint).Box((from + to) / 2.0f + kUp * 0.35f, {0.5f, 0.7f, length}, turn);
  const int merlons = std::max(static_cast<int>(length / 1.9f), 1);
  for (int i = 0; i < merlons; ++i) {
    const Vec3 at = Lerp(from, to, (static_cast<float>(i) + 0.5f) / static_cast<float>(merlons));
    stone.Box(at + kUp, {0.5f, 0.6f, 1}, turn);
  }
}

void Masonry::Stairs(Vec3 foot, Vec3 top, float width) {
  const int steps = static_cast<int>(std::ceil((top.y - foot.y) / 0.25f));
  const Vec3 step = (top - foot) / static_cast<float>(steps);
  for (int i = 0; i < steps; ++i) {
    const float height = step.y * static_cast<float>(i + 1);
    const Vec3 middle = foot + Flatten(step) * (static_cast<float>(i) + 0.5f) + kUp * (height / 2);
    stone.Paint(i % 2 == 0 ? kWallPaint : kRock).Box(middle, {width, height, std::abs(step.z)});
  }
}

void Masonry::Turret(Vec3 foot, float radius, float height) {
  stone.Paint(kWallPaint)
      .Lathe(foot, {{radius, -3}, {radius, height - 0.9f}, {radius * 1.15f, height - 0.5f}, {radius * 1.15f, height}},
             10);
  decor.Paint(0x4560B8).Lathe(
      foot, {{0, height}, {radius * 1.4f, height}, {radius * 0.6f, height + radius}, {0, height + radius * 2.3f}}, 10);
  const Vec3 tip = foot + kUp * (height + radius * 2.2f);
  decor.Paint(kDarkWood).Rod(tip, tip + kUp * 1.6f, 0.05f, 0.05f, 3);
  decor.Paint(kCrimson).Plate(tip + kUp * 1.2f, {{0, -0.35f}, {1.5f, 0}, {0, 0.35f}}, 0.03f);
  for (const float yaw : {108.0f, 180.0f, 252.0f}) {
    const Vec3 at = foot + Turn({0, yaw, 0}) * Vec3(0, height - 2.2f, radius * 0.94f);
    decor.Glow(0xFFB84A).Plate(at, {{-0.2f, -0.4f}, {0.2f, -0.4f}, {0.2f, 0.2f}, {0, 0.45f}, {-0.2f, 0.2f}}, 0.16f,
                               {0, yaw, 0});
  }
}

void Masonry::WallTorch(Vec3 at, float heading) {
  const Vec3 out = Turn({0, heading, 0}) * Vec3(0, 0, 0.45f);
  decor.Paint(kIron).Rod(at - kUp * 0.3f, at + out, 0.04f, 0.04f, 3);
  Mark("Torch", at + out);
}

void Masonry::StandingTorch(Vec3 foot) {
  decor.Paint(kIron).Rod(foot, foot + kUp * 1.5f, 0.09f, 0.05f, 4);
  Mark("Torch", foot + kUp * 1.5f);
}

void Masonry::Banner(Vec3 top, float heading) {
  const Vec3 turn{0, heading, 0}, at = top + Turn(turn) * Vec3(0, 0, 0.05f);
  decor.Paint(kCrimson).Plate(at, {{-0.6f, -2}, {0, -2.5f}, {0.6f, -2}, {0.6f, 0}, {-0.6f, 0}}, 0.04f, turn);
  decor.Paint(kGold).Plate(at, {{0, -1.5f}, {0.3f, -1}, {0, -0.5f}, {-0.3f, -1}}, 0.08f, turn);
}

void Masonry::Crate(Vec3 foot, float size, float heading) {
  timber.Paint(0xD09858).Box(foot + kUp * (size / 2), Vec3(size), {0, heading, 0});
  for (const float y : {0.08f, size - 0.08f})
    decor.Paint(kDarkWood).Box(foot + kUp * y, {size + 0.04f, 0.12f, size + 0.04f}, {0, heading, 0});
}

}  // namespace art
