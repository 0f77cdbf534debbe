#include "scenery.hpp"

#include "effects.hpp"

namespace quest {
namespace {

// Whether a tall thing that stands there would come between the camera and the hero.
bool IsInTheWay(Vec3 foot, Vec3 eye, Vec3 hero) {
  const Vec3 toward = Normalize(Flatten(eye - hero));
  return Length(Flatten(foot - hero - toward * 1.2f)) < 1.3f;
}

void AddWallTops(Stage& stage, Scenery& scenery) {
  for (const Handle<FixedBox> handle : stage.Objects<FixedBox>()) {
    const FixedBox& box = stage.Get(handle);
    if (box.Name() != "Wall") continue;
    const Color color = Lerp(box.GetComponent<Model>().color, colors::kWhite, 0.15f);
    // Each is a hair higher than the last few, so that those that overlap don't flicker.
    const float thickness = 0.05f + 0.002f * static_cast<float>(box.Id() % 16);
    scenery.AddSlab(Flatten(box.Position()) + kUp * kWallHeight,
                    Flatten(box.GetComponent<Collider>().size) + Vec3(0.06f, thickness, 0.06f),
                    {.color = color, .texture = Texture::Stone});
  }
}

void AddOutside(Scenery& scenery, const level::Grid& grid, Random& random) {
  const Vec2 size{grid.width, grid.height};
  scenery.AddSlab(FromGround(size / 2.0f, -0.8f), FromGround(size + 60.0f, 1),
                  {.color = Color::Hex(0xA8B8A8), .castsShadow = false, .image = "lawn.png", .imageSize = 6});
  for (int y = -8; y < grid.height + 6; y += 3) {
    for (int x = -10; x < grid.width + 10; x += 3) {
      if (x > -3 && y > -3 && x < grid.width + 2 && y < grid.height + 3) continue;
      const Vec3 foot = FromGround(Vec2(x, y) + random.InCircle(), -0.3f);
      const float heading = random.Float(-kPi, kPi), scale = random.Float(1, 1.6f);
      if (random.Chance(0.7f)) scenery.Add(random.Chance(0.2f) ? "cherry.glb" : "tree.glb", foot, heading, scale);
    }
  }
}

}  // namespace

void Scenery::AddTorch(Vec3 foot) {
  Add("torch.glb", foot);
  flames_.push_back(foot + kUp * 0.5f);
}

void Scenery::OnDraw(DrawList& list) const {
  const double time = GetStage().DrawnTime();
  const GameObject* hero = GetStage().FindShared("Player");
  const auto isShown = [&](Vec3 point) {
    return hero == nullptr || IsNearView(list, point);
  };  // Outside, one sees far.
  for (const Slab& slab : slabs_) list.AddShape(Primitive::Box, slab.center, kNoRotation, slab.size, slab.material);
  for (const Piece& piece : pieces_) {
    if (!isShown(piece.foot)) continue;
    const bool isTall = piece.file == "tree.glb" || piece.file == "cherry.glb", isFlat = piece.file == "mud.glb";
    const bool fades = isTall && hero != nullptr && IsInTheWay(piece.foot, list.camera.eye, hero->Position());
    list.AddModel(piece.file, piece.foot, Yaw(piece.heading), piece.scale,
                  {.color = colors::kWhite.WithAlpha(fades ? 0.35f : 1), .castsShadow = !isFlat});
  }
  for (const Vec3 foot : banners_) {
    const ClipTime wave{.clip = "Wave", .time = time + foot.x};
    if (isShown(foot)) list.AddModel("banner.glb", foot, kNoRotation, 1, {}, {&wave, 1});
  }
  for (const Vec3 flame : flames_) {
    if (isShown(flame)) DrawFlame(list, flame, 1, time);
  }
}

void Decorate(Stage& stage, const level::Grid& grid, const Material& path, AssetName detail) {
  auto& scenery = stage.GetShared<Scenery>("Scenery");
  Random random(grid.width, grid.height);  // A level looks the same under every seed.
  for (int y = 0; y < grid.height; ++y) {
    for (int x = 0; x < grid.width; ++x) {
      const std::string& cell = grid.At(x, y).text;
      const Vec3 center = grid.CenterOf(x, y);
      const auto isPath = [&](int column) { return grid.Cost(column, y) == 1 && grid.At(column, y).text == "="; };
      if (cell == "t") scenery.AddTorch(center + kUp * kWallHeight);
      if (cell == "f") scenery.AddBanner(center + kUp * kWallHeight);
      if (isPath(x) || (isPath(x - 1) && isPath(x + 1))) scenery.AddSlab(center, {1, 0.03f, 1}, path);
      if (cell == "~") scenery.Add("mud.glb", center, random.Float(-kPi, kPi));
      if (cell != "." || !random.Chance(0.07f)) continue;
      const Vec3 foot = center + FromGround(random.InCircle() * 0.3f);
      scenery.Add(detail, foot, random.Float(-kPi, kPi));
    }
  }
  AddWallTops(stage, scenery);
  AddOutside(scenery, grid, random);
}

}  // namespace quest
