// Models that are only to look at.
#include "art.hpp"
#include "figure.hpp"
#include "palette.hpp"

namespace art {
namespace {

Figure Torch() {
  Figure torch;
  torch.mesh.Paint(kIron).Lathe({}, {{0.16f, 0}, {0.05f, 0.08f}, {0.05f, 0.22f}, {0.2f, 0.4f}, {0.16f, 0.4f}}, 6);
  torch.mesh.Glow(0xFF8A20).Lathe({}, {{0.17f, 0.38f}, {0, 0.48f}}, 6);
  return torch;
}

Figure Banner() {
  Figure banner{.joints = {{"pole", -1, {}}, {"cloth", 0, {0, 1.4f, 0.06f}}},
                .clips = {{"Wave", 2.6f, [](float t) {
                             Pose pose;
                             pose.turn[1] = {-16 - 12 * Sin(2 * kPi * t), 0, 4 * Sin(4 * kPi * t)};
                             return pose;
                           }}}};
  Mesh& mesh = banner.mesh;
  mesh.Paint(kDarkWood)
      .Rod({}, {0, 1.5f, 0}, 0.04f, 0.03f)
      .Rod({-0.36f, 1.4f, 0.04f}, {0.36f, 1.4f, 0.04f}, 0.03f, 0.03f);
  mesh.Paint(kGold).Rod({0, 1.5f, 0}, {0, 1.7f, 0}, 0.07f, 0, 4);
  mesh.On(1).Plate({0, 0.98f, 0.06f}, {{0, -0.2f}, {0.15f, 0}, {0, 0.2f}, {-0.15f, 0}}, 0.05f);
  mesh.Paint(kCrimson).Plate({0, 0, 0.06f}, {{-0.3f, 0.6f}, {0, 0.35f}, {0.3f, 0.6f}, {0.3f, 1.4f}, {-0.3f, 1.4f}},
                             0.02f);
  return banner;
}

Figure Tree(std::uint32_t leaves, std::uint32_t lightLeaves) {
  Figure tree;
  Mesh& mesh = tree.mesh;
  mesh.Paint(kDarkWood).Lathe({}, {{0.3f, 0}, {0.16f, 0.25f}, {0.12f, 1.2f}}, 6);
  mesh.Paint(leaves)
      .Ball({0.3f, 1.2f, 0.15f}, {0.95f, 0.75f, 0.95f}, 7)
      .Ball({-0.32f, 1.25f, 0}, {0.95f, 0.8f, 0.95f}, 7);
  mesh.Paint(lightLeaves).Ball({0, 1.65f, -0.05f}, {1.1f, 0.9f, 1.1f}, 7, {10, 30, 0});
  return tree;
}

Figure Flowers() {
  Figure flowers;
  Random random(3);
  for (int blade = 0; blade < 9; ++blade) {
    const Vec3 foot = FromGround(random.InCircle() * 0.22f);
    const Vec3 tip = foot * 1.5f + kUp * random.Float(0.16f, 0.3f);
    flowers.mesh.Paint(0x86CC55).Rod(foot, tip, 0.035f, 0, 3);
    if (blade < 3) flowers.mesh.Paint(blade == 0 ? kGold : kIvory).Ball(tip, {0.12f, 0.06f, 0.12f}, 5);
  }
  return flowers;
}

Figure Rubble() {
  Figure rubble;
  Random random(5);
  for (int stone = 0; stone < 4; ++stone) {
    const Vec3 at = FromGround(random.InCircle() * 0.3f);
    rubble.mesh.Paint(kRock).Ball(at, Vec3(1, 0.8f, 1.2f) * random.Float(0.1f, 0.24f), 5);
  }
  return rubble;
}

// It covers a cell, and runs together with its neighbours.
Figure Mud() {
  Figure mud;
  mud.mesh.Paint(0x4E3522).Lathe({}, {{0.86f, 0.022f}, {0, 0.022f}}, 11);
  mud.mesh.Paint(0x6E4C2E).Lathe({}, {{0.75f, 0.03f}, {0, 0.03f}}, 10);
  mud.mesh.Paint(0x553A26).Lathe({0.15f, 0, 0.1f}, {{0.3f, 0.037f}, {0, 0.037f}}, 9, {1, 1, 0.6f});
  mud.mesh.Paint(0x8A6642)
      .Ball({-0.3f, 0.03f, -0.2f}, {0.18f, 0.12f, 0.15f}, 5)
      .Ball({0.2f, 0.03f, 0.1f}, Vec3(0.1f), 5);
  return mud;
}

Figure Barrel() {
  Figure barrel;
  barrel.mesh.Paint(kWood).Lathe({}, {{0.34f, 0}, {0.44f, 0.3f}, {0.44f, 0.6f}, {0.35f, 0.92f}, {0.31f, 0.92f}}, 10);
  barrel.mesh.Paint(kDarkWood).Lathe({}, {{0.33f, 0.88f}, {0, 0.88f}}, 10);
  barrel.mesh.Paint(kIron)
      .Lathe({}, {{0.42f, 0.2f}, {0.45f, 0.29f}}, 10)
      .Lathe({}, {{0.45f, 0.61f}, {0.425f, 0.7f}}, 10);
  return barrel;
}

Figure Pillar() {
  Figure pillar;
  pillar.mesh.Paint(kDarkRock).Box({0, 0.1f, 0}, {0.9f, 0.2f, 0.9f});
  pillar.mesh.Paint(kRock).Lathe({}, {{0.42f, 0.2f}, {0.33f, 0.3f}, {0.3f, 1}, {0.42f, 1.1f}});
  pillar.mesh.Box({0, 1.16f, 0}, {0.8f, 0.12f, 0.8f});
  return pillar;
}

void AddTower(Mesh& mesh, Vec3 at, float radius, float height) {
  mesh.Paint(kRock).Lathe(
      at, {{radius * 1.1f, 0}, {radius, height - 0.5f}, {radius * 1.2f, height - 0.3f}, {radius * 1.2f, height}}, 10);
  mesh.Paint(0x4560B8).Lathe(
      at, {{0, height}, {radius * 1.45f, height}, {radius * 0.6f, height + radius}, {0, height + radius * 2.4f}}, 10);
  const Vec3 tip = at + kUp * (height + radius * 2.3f);
  mesh.Paint(kDarkWood).Rod(tip, tip + kUp, 0.04f, 0.04f, 4);
  mesh.Paint(kCrimson).Plate(tip + kUp * 0.75f, {{0, -0.22f}, {0.9f, 0}, {0, 0.22f}}, 0.03f);
  for (const float y : {0.5f, 0.76f}) {
    mesh.Glow(0xFFB84A).Plate(at + Vec3(0, height * y, radius * 0.96f),
                              {{-0.14f, -0.25f}, {0.14f, -0.25f}, {0.14f, 0.12f}, {0, 0.28f}, {-0.14f, 0.12f}}, 0.16f);
  }
}

// The keep as it is seen from outside, on the title screen.
Figure Keep() {
  Figure keep;
  Mesh& mesh = keep.mesh;
  mesh.Paint(kRock).Box({0, 1.5f, -2}, {11, 3, 4});
  for (int merlon = -5; merlon <= 5; ++merlon)
    mesh.Box({static_cast<float>(merlon) * 0.9f, 3.2f, -0.2f}, {0.5f, 0.45f, 0.4f});
  const std::vector<Vec2> arch{{-1, 0}, {1, 0}, {1, 1.5f}, {0.65f, 2.1f}, {0, 2.4f}, {-0.65f, 2.1f}, {-1, 1.5f}};
  mesh.Paint(kDarkWood).Plate({}, arch, 0.2f);
  for (const float y : {0.5f, 1.35f}) mesh.Paint(kGold).Box({0, y, 0}, {2, 0.12f, 0.26f});
  for (const float side : {1.0f, -1.0f}) {
    AddTower(mesh, {5.5f * side, 0, 0}, 1.2f, 4.4f);
    AddTower(mesh, {1.8f * side, 0, 0}, 0.7f, 3.8f);
    AddTower(mesh, {2.8f * side, 0, -3.5f}, 1.1f, 6.2f + side / 2);
  }
  AddTower(mesh, {0, 0, -4}, 1.7f, 7.5f);
  return keep;
}

}  // namespace

void MakeScenery(Folder& folder) {
  folder["torch.glb"] = ToGlb(Torch());
  folder["banner.glb"] = ToGlb(Banner());
  folder["tree.glb"] = ToGlb(Tree(0x3F9448, kLeaf));
  folder["cherry.glb"] = ToGlb(Tree(0xF08FB0, 0xFFB8CF));
  folder["flowers.glb"] = ToGlb(Flowers());
  folder["rubble.glb"] = ToGlb(Rubble());
  folder["mud.glb"] = ToGlb(Mud());
  folder["barrel.glb"] = ToGlb(Barrel());
  folder["pillar.glb"] = ToGlb(Pillar());
  folder["keep.glb"] = ToGlb(Keep());
}

}  // namespace art
