// Models of the things that the player works, breaks or picks up. Each stands on its origin, and fits one cell.
#include "art.hpp"
#include "figure.hpp"
#include "palette.hpp"

namespace art {
namespace {

// A clip that holds the second joint at one angle. Fading from one such clip to another moves it.
Clip Holding(const char* name, Vec3 turn) {
  return {name, 1, [turn](float) {
            Pose pose;
            pose.turn[1] = turn;
            return pose;
          }};
}

Figure Beacon() {
  Figure beacon;
  Mesh& mesh = beacon.mesh;
  mesh.Paint(kDarkRock).Lathe({}, {{0.55f, 0}, {0.52f, 0.12f}, {0, 0.12f}});
  mesh.Paint(kRock).Lathe({}, {{0.4f, 0.12f}, {0.36f, 0.24f}, {0.2f, 0.3f}, {0.17f, 0.6f}, {0.26f, 0.68f}});
  mesh.Paint(kGold).Lathe({}, {{0.18f, 0.66f}, {0.44f, 0.8f}, {0.52f, 1}, {0.44f, 1}, {0.38f, 0.9f}});
  mesh.Paint(kInk).Lathe({}, {{0.4f, 0.9f}, {0, 0.92f}});
  for (const float yaw : {0.0f, 72.0f, 144.0f, 216.0f, 288.0f}) {
    mesh.Paint(kDarkWood).Rod(Turn({0, yaw, 0}) * Vec3(0, 0.9f, 0.32f), Turn({0, yaw, 0}) * Vec3(0.06f, 1.16f, 0),
                              0.06f, 0.05f, 5);
  }
  return beacon;
}

// White, so that a game can tint it.
Figure Gate() {
  Figure gate;
  gate.mesh.Paint(0xFFFFFF);
  for (const float x : {-0.375f, -0.125f, 0.125f, 0.375f}) {
    gate.mesh.Rod({x, 0, 0}, {x, 1.2f, 0}, 0.04f, 0.04f, 4).Rod({x, 1.2f, 0}, {x, 1.45f, 0}, 0.085f, 0, 4);
  }
  for (const float y : {0.35f, 1.0f}) gate.mesh.Box({0, y, 0}, {1, 0.09f, 0.12f});
  return gate;
}

Figure Door() {
  Figure door;
  for (const float x : {-0.375f, -0.125f, 0.125f, 0.375f}) {
    door.mesh.Paint(kWood).Plate({x, 0, 0}, {{-0.115f, 0}, {0.115f, 0}, {0.115f, 1.3f}, {0, 1.45f}, {-0.115f, 1.3f}},
                                 0.2f);
  }
  for (const float y : {0.25f, 1.1f}) door.mesh.Paint(kGold).Box({0, y, 0}, {1, 0.12f, 0.25f});
  door.mesh.Glow(kFlame).Plate({0, 0.62f, 0}, {{0, -0.16f}, {0.15f, -0.03f}, {0, 0.28f}, {-0.15f, -0.03f}}, 0.26f);
  return door;
}

Figure Lever() {
  Figure lever{.joints = {{"base", -1, {}}, {"handle", 0, {0, 0.25f, 0}}},
               .clips = {Holding("Left", {0, 0, 40}), Holding("Right", {0, 0, -40})}};
  Mesh& mesh = lever.mesh;
  mesh.Paint(kRock).Box({0, 0.1f, 0}, {0.8f, 0.2f, 0.55f});
  mesh.Paint(0xF0564A).Box({-0.3f, 0.21f, 0}, {0.14f, 0.04f, 0.4f});
  mesh.Paint(0x4A9CF0).Box({0.3f, 0.21f, 0}, {0.14f, 0.04f, 0.4f});
  mesh.Paint(kIron).Rod({0, 0.22f, -0.14f}, {0, 0.22f, 0.14f}, 0.2f, 0.2f, 8);
  mesh.On(1).Paint(kWood).Rod({0, 0.25f, 0}, {0, 0.95f, 0}, 0.05f, 0.05f);
  mesh.Paint(kGold).Ball({0, 1, 0}, Vec3(0.25f));
  return lever;
}

Figure TreasureChest() {
  Figure chest{.joints = {{"box", -1, {}}, {"lid", 0, {0, 0.4f, -0.28f}}},
               .clips = {Holding("Shut", {}), Holding("Open", {-110, 0, 0})}};
  Mesh& mesh = chest.mesh;
  mesh.Paint(kWood).Box({0, 0.2f, 0}, {0.8f, 0.4f, 0.56f}).Paint(kInk).Box({0, 0.4f, 0}, {0.68f, 0.01f, 0.44f});
  for (const float x : {-0.27f, 0.27f}) {
    mesh.On(0).Paint(kGold).Box({x, 0.195f, 0}, {0.1f, 0.39f, 0.6f});
    mesh.On(1).Plate({x, 0.4f, 0}, {{-0.3f, 0}, {0.3f, 0}, {0.24f, 0.17f}, {0, 0.26f}, {-0.24f, 0.17f}}, 0.1f,
                     {0, 90, 0});
  }
  mesh.Box({0, 0.4f, 0.29f}, {0.13f, 0.17f, 0.05f});
  mesh.Paint(kWood).Plate({0, 0.41f, 0}, {{-0.28f, 0}, {0.28f, 0}, {0.22f, 0.14f}, {0, 0.22f}, {-0.22f, 0.14f}}, 0.8f,
                          {0, 90, 0});
  return chest;
}

Figure Pot() {
  Figure pot;
  pot.mesh.Paint(0xD98A56).Lathe(
      {}, {{0.18f, 0}, {0.32f, 0.25f}, {0.31f, 0.45f}, {0.17f, 0.6f}, {0.22f, 0.7f}, {0.16f, 0.7f}});
  pot.mesh.Paint(kIvory)
      .Lathe({}, {{0.328f, 0.31f}, {0.322f, 0.39f}})
      .Paint(kInk)
      .Lathe({}, {{0.17f, 0.68f}, {0, 0.68f}});
  return pot;
}

Figure Potion() {
  Figure potion;
  potion.mesh.Glow(0xE82850).Ball({0, 0.18f, 0}, Vec3(0.36f));
  potion.mesh.Paint(kSteel).Lathe({}, {{0.1f, 0.32f}, {0.06f, 0.38f}, {0.09f, 0.46f}, {0, 0.46f}}, 6);
  potion.mesh.Paint(kWood).Rod({0, 0.46f, 0}, {0, 0.54f, 0}, 0.05f, 0.06f);
  return potion;
}

Figure Pit() {
  Figure pit;
  pit.mesh.Paint(kInk).Lathe({}, {{0.55f, 0.03f}, {0, 0.03f}}, 9);
  pit.mesh.Glow(0x9040FF).Lathe({}, {{0.62f, 0.02f}, {0.5f, 0.05f}}, 9);
  for (int stone = 0; stone < 9; ++stone) {
    const Quat round = Turn({0, 40.0f * static_cast<float>(stone), 0});
    pit.mesh.Paint(kIron).Rod(round * Vec3(0, 0, 0.72f), round * Vec3(0, stone % 2 == 0 ? 0.34f : 0.2f, 0.62f), 0.16f,
                              0, 4);
  }
  return pit;
}

// The great bell, which the hero has come to ring.
Figure Bell() {
  Figure bell{.joints = {{"frame", -1, {}}, {"bell", 0, {0, 2.3f, 0}}},
              .clips = {Holding("Still", {}), {"Ring", 1.8f, [](float t) {
                                                 Pose pose;
                                                 pose.turn[1].x = 20 * Sin(2 * kPi * t);
                                                 return pose;
                                               }}}};
  Mesh& mesh = bell.mesh;
  for (const float x : {-1.0f, 1.0f}) {
    mesh.Paint(kRock).Rod({x, 0, 0}, {x, 0.25f, 0}, 0.24f, 0.2f, 8);
    mesh.Paint(kCrimson).Rod({x, 0.25f, 0}, {x * 0.93f, 2.6f, 0}, 0.13f, 0.11f, 8);
  }
  mesh.Box({0, 2.3f, 0}, {2.4f, 0.15f, 0.14f});
  mesh.Paint(kInk).Plate({0, 2.6f, 0}, {{-1.3f, 0}, {1.3f, 0}, {1.5f, 0.2f}, {-1.5f, 0.2f}}, 0.34f);
  mesh.On(1).Paint(kIron).Rod({0, 2, 0}, {0, 2.3f, 0}, 0.05f, 0.05f);
  mesh.Paint(kGold).Lathe(
      {}, {{0, 1.1f}, {0.58f, 0.85f}, {0.58f, 0.95f}, {0.48f, 1.1f}, {0.42f, 1.75f}, {0.28f, 1.98f}, {0, 2.05f}}, 12);
  for (const float y : {1.2f, 1.6f})
    mesh.Glow(0xFFB030).Lathe({}, {{0.6f - y / 10, y}, {0.595f - y / 10, y + 0.06f}}, 12);
  return bell;
}

}  // namespace

void MakeDevices(Folder& folder) {
  folder["beacon.glb"] = ToGlb(Beacon());
  folder["gate.glb"] = ToGlb(Gate());
  folder["door.glb"] = ToGlb(Door());
  folder["lever.glb"] = ToGlb(Lever());
  folder["chest.glb"] = ToGlb(TreasureChest());
  folder["pot.glb"] = ToGlb(Pot());
  folder["potion.glb"] = ToGlb(Potion());
  folder["pit.glb"] = ToGlb(Pit());
  folder["bell.glb"] = ToGlb(Bell());
}

}  // namespace art
