// castle.glb, as one might model it in Blender. The player comes from -Z, over the causeway. +Z is north, so +X is
// west.
#include "../../quest/art/palette.hpp"
#include "../../quest/art/picture.hpp"
#include "art.hpp"
#include "masonry.hpp"

namespace art {
namespace {

constexpr float kRampart = 4.5f, kTowerTop = 9, kHall = 2.5f, kMoat = -2;
constexpr std::initializer_list<float> kSides{-1, 1};

void AddCountry(Masonry& m) {
  m.decor.Paint(0x24486E).Box({0, kMoat - 0.5f, 10}, {400, 1, 400});
  for (const float side : kSides) {
    m.decor.Paint(0x3E6E48).Box({side * 130, kMoat, 10}, {200, 2, 400}).Box({0, kMoat, 16 + side * 148}, {60, 2, 200});
  }
  Random random(4);
  for (int tree = 0; tree < 130; ++tree) {
    const Vec3 at = FromGround(random.InCircle() * Vec2(62, 72), kMoat + 1) + Vec3(0, 0, 10);
    const float heading = random.Float(0, 360), scale = random.Float(2.4f, 4.2f);
    if (std::abs(at.x) > 33 || (at.z < -36 && at.x < -9)) m.Mark("Tree", at, heading).scale = Vec3(scale);
  }
}

void AddCauseway(Masonry& m) {
  m.Platform({-3.5f, kMoat, -38}, {3.5f, 0, -20});
  m.Parapet({-3.5f, 0, -37.75f}, {3.5f, 0, -37.75f});
  for (const float side : kSides) {
    m.Parapet({side * 3.25f, 0, -37.5f}, {side * 3.25f, 0, -20});
    m.Wall({side < 0 ? -20.5f : 2.5f, kMoat, -20}, {side < 0 ? -2.5f : 20.5f, 6.5f, -18});
    m.Parapet({side * 2.5f, 6.5f, -19.75f}, {side * 20, 6.5f, -19.75f});
    m.Turret({side * 5.2f, 0, -20.2f}, 2.1f, 9);
    m.Turret({side * 21, 0, -20}, 2.2f, 9.5f);
    m.StandingTorch({side * 3.25f, 0.7f, -31.6f});
    m.WallTorch({side * 2.5f, 2.6f, -19.6f}, -90 * side);
    m.Banner({side * 11, 5.8f, -20}, 180);
    // The doors that the ram has broken.
    m.decor.Paint(kDarkWood).Box({side * 1.7f, 0.02f, -15.5f + side}, {2.2f, 0.1f, 3.6f}, {0, 24 * side, 0});
  }
  m.Wall({-2.5f, 5, -20}, {2.5f, 7.2f, -18});
  m.Mark("Player", {0, 0, -30});
  m.Mark("Soldier", {0.8f, 0, -17}, 180);
}

void AddYard(Masonry& m) {
  m.Platform({-16, kMoat, -20}, {16, 0, 16});
  m.stone.Paint(kRock).Lathe({6, 0, -10}, {{1.3f, 0}, {1.3f, 0.9f}, {0, 0.9f}}, 10);
  m.decor.Paint(0x24486E).Lathe({6, 0, -10}, {{1, 0.92f}, {0, 0.92f}}, 10);
  for (const Vec3 at : {Vec3(-7, 0, -12), Vec3(11.5f, 0, -14), Vec3(-7.5f, 0, 9), Vec3(9, 0, 6)}) {
    m.Crate(at, 1.4f, at.x * 3);
    m.Crate(at + Turn({0, at.x * 3, 0}) * Vec3(1.15f, 0, 0.1f), 0.9f, at.x * 3);
  }
  for (const Vec3 at : {Vec3(-4.5f, 0, -9), Vec3(4.5f, 0, 8), Vec3(-4.5f, 0, 8)}) m.StandingTorch(at);
  for (const float z : {-12.0f, 3.0f}) m.WallTorch({16, 2.4f, z}, -90);
  for (const float x : {-9.0f, 9.0f}) m.WallTorch({x, 2.6f, -18}, 0);
  m.Banner({16, 4.1f, -7}, -90);
  m.Mark("Soldier", {-2, 0, -4.5f}, 170);
  m.Mark("Soldier", {9, 0, -5}, -130);
  m.Mark("Soldier", {2, 0, 3}, 180);
  m.Mark("Soldier", {-8, 0, 4}, 140);
  m.Mark("Potion", {13.5f, 0, -10});
}

// Stairs and a ramp lead up to it.
void AddEastRampart(Masonry& m) {
  m.Platform({-20.5f, kMoat, -18}, {-16, kRampart, 16});
  m.Parapet({-20.25f, kRampart, -18}, {-20.25f, kRampart, 16});
  m.Stairs({-14.5f, 0, -6}, {-14.5f, kRampart, -15}, 3);
  m.Platform({-16, 0, -18}, {-13, kRampart, -15});
  m.Mark("Stairs", {-14.5f, 0, -5.5f});
  m.timber.Paint(0xF0B868).Plate({-14.5f, 0, 0}, {{3, 0}, {13, 0}, {13, kRampart}}, 3, {0, -90, 0});
  AddBlock(m.timber, {-16, 0, 13}, {-13, kRampart, 16});
  m.Turret({-21, 0, 18}, 2.2f, 9.5f);
  for (const float z : {-14.2f, -4.7f, 4.7f, 12.3f}) m.StandingTorch({-20.25f, kRampart + 0.7f, z});
  m.WallTorch({-16, 2.4f, -4.5f}, 90);
  for (const Vec3 at : {Vec3(-13, 2.4f, 12), Vec3(-13, 2.4f, -15)}) m.WallTorch(at, 90);
  m.WallTorch({-16, 2.6f, 2.5f}, 90);
  m.Mark("Archer", {-17.5f, kRampart, -8}, 100);
  m.Mark("Soldier", {-18, kRampart, 5}, 180);
  m.Mark("Potion", {-18.5f, kRampart, 13.5f});
}

void AddBridge(Masonry& m) {
  AddBlock(m.timber.Paint(0xD09858), {-16, kRampart - 0.35f, -3.3f}, {16, kRampart, 0.3f});
  for (const float side : kSides) {
    m.Wall({side * 6.5f - 0.6f, 0, -3}, {side * 6.5f + 0.6f, kRampart - 0.35f, 0});
    m.WallTorch({side * 6.5f, 2.4f, -3}, 180);
    m.StandingTorch({side * 5, kRampart, 0.2f});
    // The middle has no rails, so that one can drop into the yard.
    for (const float z : {-3.2f, 0.2f}) {
      m.timber.Paint(kDarkWood).Box({side * 10.5f, kRampart + 0.7f, z}, {11, 0.14f, 0.14f});
      for (const float x : {5.0f, 8.6f, 12.2f, 15.8f}) m.timber.Box({side * x, kRampart + 0.4f, z}, {0.2f, 0.8f, 0.2f});
    }
  }
  m.Mark("Soldier", {9, kRampart, -1.5f}, -90);
}

// Only the bridge leads to it. Its lift is a tall frame that always fills the shaft, so nobody can be under it.
void AddWestRampart(Masonry& m) {
  m.Platform({16, kMoat, -18}, {20.5f, kRampart, 5});
  m.Parapet({20.25f, kRampart, -18}, {20.25f, kRampart, 5});
  m.Wall({20, kMoat, 5}, {20.5f, kTowerTop + 0.7f, 8});
  m.Wall({16, kMoat, 5}, {16.5f, kRampart + 0.7f, 8});
  for (const float z : {-13.2f, -4.6f, 3.1f}) m.StandingTorch({20.25f, kRampart + 0.7f, z});
  m.Mark("Fence", {20.5f, 11, -6.5f}).scale = {1, 13, 23};
  m.Mark("Archer", {17.5f, kRampart, -12}, -80);
  m.Mark("Soldier", {18.3f, kRampart, -7}, 0);
  m.Mark("Soldier", {18.3f, kRampart, 2}, 180);
  m.Mark("Potion", {18.3f, kRampart, -16});

  Node& lift = m.Mark("Lift", {18.25f, kRampart, 6.5f});
  lift.image = "planks";
  lift.mesh.Paint(0xF0B868).Box({0, -0.15f, 0}, {3.46f, 0.3f, 2.96f});
  lift.mesh.Paint(kWood).Box({0, -2.9f, 0}, {3.46f, 5.2f, 2.96f});
  m.Mark("LiftTop", {18.25f, kTowerTop, 6.5f});
}

void AddRoundTower(Masonry& m) {
  constexpr int kFaces = 16;
  constexpr float kRadius = 5.6f;
  const Vec3 foot{18.25f, 0, 14}, top = foot + kUp * kTowerTop;
  m.stone.Paint(0xC8C2BC).Lathe(foot, {{kRadius, kMoat}, {kRadius, kTowerTop}}, kFaces);
  m.paving.Paint(0xC4BCB4).Lathe(foot, {{kRadius, kTowerTop}, {0, kTowerTop}}, kFaces);
  m.Platform({16, kMoat, 8}, {20.5f, kTowerTop + 0.01f, 9.2f});
  for (int face = 0; face < kFaces; ++face) {
    const auto corner = [&](float i) { return top + Turn({0, 360 * i / kFaces, 0}) * Vec3(0, 0, kRadius - 0.25f); };
    const auto middle = static_cast<float>(face);
    if (std::abs(face - kFaces / 2) > 1) m.Parapet(corner(middle - 0.53f), corner(middle + 0.53f));
    if (face % 4 == 2) m.StandingTorch(corner(middle + 0.5f) + kUp * 0.7f);
  }
  for (const float x : {15.7f, 20.8f}) m.Wall({x - 0.75f, kTowerTop - 1, 8}, {x + 0.75f, kTowerTop + 1.3f, 9.9f});
  m.Banner(top + Vec3(-kRadius + 0.1f, -1, 0), -90);
  m.Mark("Switch", top + Vec3(-2.2f, 0, 2.6f), 150);
  m.Mark("Archer", top + Vec3(-3.5f, 0, -1.5f), -120);
  m.Mark("Soldier", top + Vec3(1.5f, 0, 2), 180);
  m.Mark("Potion", top + Vec3(3.5f, 0, 1));
}

void AddGate(Masonry& m) {
  m.Platform({-7, kMoat, 16}, {7, 0, 32});
  m.Wall({-20.5f, kMoat, 16}, {-2.5f, 6.5f, 18});
  m.Wall({2.5f, kMoat, 16}, {14, 6.5f, 18});
  m.Wall({-2.5f, 4.6f, 16}, {2.5f, 9, 18});
  m.Parapet({-19, 6.5f, 16.25f}, {-2.5f, 6.5f, 16.25f});
  m.Parapet({2.5f, 6.5f, 16.25f}, {13, 6.5f, 16.25f});
  m.Banner({0, 8.2f, 16}, 180);
  for (const float side : kSides) {
    m.Turret({side * 4.3f, 0, 17}, 1.8f, 10);
    m.WallTorch({side * 4.3f, 2.8f, 15.3f}, 180);
    m.Wall({side * 7.5f - 0.5f, kMoat, 18}, {side * 7.5f + 0.5f, 6.5f, 32});
    m.WallTorch({side * 7, 2.6f, 23}, -90 * side);
    for (const float z : {21.5f, 24.0f}) m.Mark("Reserve", {side * 2.5f, 0, z}, 180);
  }
  m.Mark("Checkpoint", {0, 0, 20});
  m.Mark("Potion", {5.5f, 0, 21});

  const int gate = static_cast<int>(m.scene.nodes.size());
  Mesh& bars = m.Mark("Gate", {0, 0, 17}).mesh.Paint(0x8890A8);
  for (int bar = -5; bar <= 5; ++bar) bars.Box({0.45f * static_cast<float>(bar), 2.3f, 0}, {0.12f, 4.6f, 0.12f});
  for (const float y : {0.5f, 1.5f, 2.5f, 3.5f}) bars.Box({0, y, 0}, {5, 0.14f, 0.18f});
  Node& slab = m.Mark("Slab-colonly", {});
  slab.parent = gate;
  slab.mesh.Box({0, 2.3f, 0}, {5, 4.6f, 0.3f});
}

// Its hall has lost its roof.
void AddKeep(Masonry& m) {
  m.Stairs({0, 0, 27}, {0, kHall, 32}, 14);
  m.Platform({-12, kMoat, 32}, {12, kHall, 54});
  m.decor.Paint(0x2C5C88).Box({0, kHall, 42}, {3.2f, 0.03f, 20});
  m.Wall({-13, kMoat, 54}, {13, 15, 62});
  m.Parapet({-13, 15, 54.25f}, {13, 15, 54.25f});
  m.Turret({0, 14, 58}, 3.6f, 10);
  m.timber.Paint(kGold).Box({0, kHall + 0.5f, 53.2f}, {2.2f, 1, 1.6f});
  m.timber.Plate({0, kHall + 1, 53.8f}, {{-1.1f, 0}, {1.1f, 0}, {1.1f, 2}, {0, 3}, {-1.1f, 2}}, 0.4f);
  for (const float side : kSides) {
    m.Wall({side * 12.5f - 0.5f, kMoat, 31}, {side * 12.5f + 0.5f, 8, 54});
    m.Wall({side * 10 - 2, kMoat, 31}, {side * 10 + 2, 8, 32});
    m.Parapet({side * 12.25f, 8, 32}, {side * 12.25f, 8, 54});
    m.Turret({side * 13.5f, 0, 55.5f}, 2.6f, 18);
    m.Turret({side * 13.6f, 0, 30.4f}, 2, 11);
    for (const float z : {37.0f, 43.0f, 49.0f}) {
      m.stone.Paint(kRock).Lathe({side * 7.5f, kHall, z},
                                 {{0.65f, 0}, {0.5f, 0.3f}, {0.5f, 1.9f}, {0.7f, 2.2f}, {0, 2.2f}});
      m.Mark("Torch", {side * 7.5f, kHall + 2.2f, z});
      m.Banner({side * 12, 7.4f, z}, -90 * side);
    }
    m.WallTorch({side * 2.6f, kHall + 2.6f, 54}, 180);
    m.Banner({side * 5, 9, 54}, 180);
    for (const float x : {3.0f, 8.0f})
      m.decor.Glow(0xFFB84A).Plate({side * x, 11, 54}, {{-0.5f, 0}, {0.5f, 0}, {0.5f, 1.6f}, {0, 2.3f}, {-0.5f, 1.6f}},
                                   0.1f);
    m.Mark("Bodyguard", {side * 10.5f, kHall, 52.5f}, 180);
    m.Mark("Potion", {side * 10.5f, kHall, 34});
  }
  m.Mark("Boss", {0, kHall, 45}, 180);
}

}  // namespace

void MakeCastle(Folder& folder) {
  Masonry masonry;
  for (const auto add :
       {AddCountry, AddCauseway, AddYard, AddEastRampart, AddBridge, AddWestRampart, AddRoundTower, AddGate, AddKeep}) {
    add(masonry);
  }
  folder["castle.glb"] = ToGlb(masonry.scene);
}

}  // namespace art
