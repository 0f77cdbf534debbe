// The four characters, their weapons, and the clips of their moves.
#include "../../quest/art/characters.hpp"
#include "../../quest/art/palette.hpp"
#include "art.hpp"

namespace art {
namespace {

// A clip that winds up, strikes from 0.4 to 0.6 of its length, and recovers. `stroke` is the pose from -1 to 1.
Clip Attack(const char* name, Pose (*stroke)(float)) {
  return {name, 0.8f, [stroke](float t) {
            const Pose pose = stroke(std::clamp((t - 0.5f) * 10, -1.0f, 1.0f));
            return Mix(Standing(0), pose, Ramp(t, 0, 0.25f) - Ramp(t, 0.72f, 1));
          }};
}

Pose Chopping(float stroke) {
  Pose pose = Standing(0);
  const float down = (stroke + 1) / 2;
  pose.shift = {0, Lerp(0.06f, -0.05f, down), 0.08f * stroke};
  pose.turn[Hips] = {Lerp(-14.0f, 24.0f, down), Lerp(-15.0f, 22.0f, down), 0};
  pose.turn[Head].x = Lerp(0.0f, -28.0f, down);
  pose.turn[ArmR] = {Lerp(-190.0f, -70.0f, down), 0, Lerp(18.0f, 0.0f, down)};
  pose.turn[HandR] = {Lerp(25.0f, 62.0f, down), 0, 0};
  pose.turn[ArmL] = {30 * stroke, 0, 40};
  pose.turn[LegL] = {14 * stroke, 0, 8};
  pose.turn[LegR] = {-40 * down, 0, -8};
  pose.turn[Tail].x = 60 * down;
  return pose;
}

Pose Thrusting(float stroke) {
  Pose pose = Slashing(0);
  pose.shift.z = 0.12f * stroke;
  pose.turn[Hips] = {6 + 12 * stroke, 45 * stroke, 0};
  pose.turn[Head].y = -45 * stroke;
  pose.turn[ArmR] = {-45 - 52 * stroke, -45 * stroke, 0};
  pose.turn[HandR].x = 38 + 42 * stroke;
  pose.turn[LegL].x = 30 * stroke;
  pose.turn[LegR].x = -40 * stroke;
  return pose;
}

Pose Spinning(float t) {
  Pose pose = Mix(Standing(0), Slashing(t < 0.5f ? -1 : 0), Ramp(t, 0, 0.25f) - Ramp(t, 0.75f, 1));
  pose.turn[Hips].y += 360 * std::clamp((t - 0.4f) * 5, 0.0f, 1.0f);
  return pose;
}

Pose Guarding(float /*t*/) {
  Pose pose = Standing(0);
  pose.turn[Chest] = {8, -28, 0};
  pose.turn[Head] = {-6, 28, 0};
  pose.turn[ArmL] = {-85, -38, 0};
  pose.turn[ArmR] = {15, 10, -30};
  pose.turn[HandR].x = -35;
  return pose;
}

Pose Shooting(float t) {
  Pose drawn = Standing(0);
  drawn.turn[Chest].y = -50;
  drawn.turn[Head] = {-6, 48, 0};
  drawn.turn[ArmL] = {-90, 42, 0};
  drawn.turn[ArmR] = {-88, t < 0.45f ? Lerp(110.0f, 60.0f, Ramp(t, 0.1f, 0.35f)) : -10, 0};
  return Mix(Standing(0), drawn, Ramp(t, 0, 0.12f) - Ramp(t, 0.75f, 1));
}

Pose Roaring(float t) {
  Pose pose = Standing(0);
  pose.turn[Hips].x = -14;
  pose.turn[Head] = {-28, 9 * Wave(t, 4), 0};
  pose.turn[ArmL] = {-20, 0, 120};
  pose.turn[ArmR] = {-20, 0, -130};
  pose.turn[HandR].x = 70;
  return Mix(Standing(0), pose, Ramp(t, 0, 0.25f) - Ramp(t, 0.8f, 1));
}

std::string WithMoves(Figure figure) {
  figure.clips.insert(figure.clips.end(), {Attack("Slash", Slashing),
                                           Attack("Backhand", [](float stroke) { return Slashing(-stroke); }),
                                           Attack("Chop", Chopping),
                                           Attack("Thrust", Thrusting),
                                           {"Spin", 0.8f, Spinning},
                                           {"Guard", 1, Guarding},
                                           {"Shoot", 1, Shooting},
                                           {"Roar", 1.6f, Roaring}});
  return ToGlb(figure);
}

Figure Archer() {
  constexpr std::uint32_t kGreen = 0x58B048;
  Figure archer = MakeSkeleton(kPerson);
  Mesh& mesh = archer.mesh;
  AddTunic(mesh, kGreen);
  AddLimbs(mesh, kPerson, 0.058f, kGreen, kWood, kDarkWood);
  mesh.On(Chest).Paint(kDarkWood).Rod({0.1f, 0.35f, -0.24f}, {-0.14f, 0.76f, -0.26f}, 0.06f, 0.08f);
  mesh.Paint(kIvory).Rod({-0.14f, 0.76f, -0.26f}, {-0.22f, 0.9f, -0.3f}, 0.04f, 0.08f, 4);
  mesh.On(Head).Paint(kInk).Ball({0, 0.9f, 0.06f}, {0.44f, 0.4f, 0.44f});
  mesh.Paint(kGreen).Ball({0, 0.94f, -0.05f}, {0.6f, 0.58f, 0.54f}).Rod({0, 1.08f, -0.1f}, {0, 1.3f, -0.38f}, 0.2f, 0);
  for (const float side : {1.0f, -1.0f})
    mesh.Glow(kFlame).Ball({0.085f * side, 0.92f, 0.25f}, {0.09f, 0.07f, 0.05f}, 6);

  // The bow stands upright when the arm points ahead.
  const auto bow = [](float t) { return Vec3(0.25f, 0.33f + 0.2f * t * t, 0.48f * t); };
  for (int part = -3; part < 3; ++part) {
    const float t = static_cast<float>(part) / 3;
    mesh.On(ArmL).Paint(kWood).Rod(bow(t), bow(t + 1.0f / 3), 0.028f, 0.028f, 4);
  }
  mesh.Paint(kIvory).Rod(bow(-1), bow(1), 0.008f, 0.008f, 3);
  return archer;
}

Figure Warlord() {
  constexpr std::uint32_t kArmour = 0x6E7498, kCloak = 0xA82038;
  Figure lord = MakeSkeleton(kGiant);
  Mesh& mesh = lord.mesh;
  mesh.On(Hips).Bend(Chest, 0.6f, 1.2f).Paint(kArmour);
  mesh.Lathe({}, {{0, 0.5f}, {0.46f, 0.6f}, {0.5f, 0.9f}, {0.7f, 1.35f}, {0.45f, 1.62f}, {0, 1.66f}}, 8, {1, 1, 0.8f});
  mesh.On(Hips).Paint(kCloak).Lathe({}, {{0, 0.34f}, {0.66f, 0.32f}, {0.5f, 0.78f}}, 8, {1, 1, 0.85f});
  mesh.Paint(kGold).Lathe({}, {{0.54f, 0.74f}, {0.53f, 0.88f}}, 8, {1, 1, 0.85f});
  mesh.On(Chest).Plate({0, 1.25f, 0.5f}, {{0, -0.24f}, {0.2f, 0.05f}, {0, 0.18f}, {-0.2f, 0.05f}}, 0.1f, {14, 0, 0});
  mesh.Bend(Tail, 1.5f, 1.1f).Paint(kCloak);
  mesh.Plate({0, 0, -0.58f}, {{-0.7f, 0.3f}, {0, 0.2f}, {0.7f, 0.3f}, {0.45f, 1.55f}, {-0.45f, 1.55f}}, 0.05f);
  AddLimbs(mesh, kGiant, 0.17f, kIron, kArmour, kIron);

  mesh.On(Head).Paint(kInk).Ball({0, 1.86f, 0.1f}, Vec3(0.62f));
  mesh.Paint(kArmour).Lathe({0, 0, 0.1f}, {{0.2f, 1.55f}, {0.37f, 1.6f}, {0.35f, 1.8f}, {0, 1.8f}});
  mesh.Lathe({0, 0, 0.1f}, {{0, 1.96f}, {0.38f, 1.95f}, {0.3f, 2.18f}, {0, 2.3f}})
      .Box({0, 1.88f, -0.05f}, {0.64f, 0.2f, 0.36f});
  for (const float side : {1.0f, -1.0f}) {
    mesh.On(Head).Paint(kGold).Rod({0.26f * side, 2.08f, 0.1f}, {0.58f * side, 2.26f, 0.14f}, 0.1f, 0.08f);
    mesh.Rod({0.56f * side, 2.22f, 0.14f}, {0.52f * side, 2.72f, 0.2f}, 0.085f, 0);
    mesh.Glow(0xFF4828).Ball({0.13f * side, 1.88f, 0.38f}, {0.16f, 0.09f, 0.07f}, 6);
    mesh.On(side > 0 ? ArmL : ArmR).Paint(kArmour).Ball({0.72f * side, 1.5f, 0}, {0.66f, 0.48f, 0.62f}, 7);
    mesh.Paint(kGold).Rod({0.8f * side, 1.64f, 0}, {1.02f * side, 1.98f, 0}, 0.11f, 0);
  }
  return lord;
}

// Like every weapon, it is gripped at its origin and points along +Z.
Figure Axe() {
  Figure axe;
  axe.mesh.Paint(kDarkWood).Rod({0, 0, -0.35f}, {0, 0, 1.75f}, 0.06f, 0.06f);
  axe.mesh.Paint(kGold).Rod({0, 0, 1.7f}, {0, 0, 2}, 0.1f, 0, 4);
  for (const float yaw : {0.0f, 180.0f}) {
    axe.mesh.Paint(kSteel).Plate({0, 0, 1.4f}, {{0, -0.12f}, {0.45f, -0.42f}, {0.6f, 0}, {0.45f, 0.42f}, {0, 0.12f}},
                                 0.06f, {90, yaw, 0});
  }
  return axe;
}

Figure Arrow() {
  Figure arrow;
  arrow.mesh.Paint(kIvory).Rod({0, 0, -0.8f}, {}, 0.025f, 0.025f, 4);
  arrow.mesh.Paint(kCrimson).Rod({0, 0, -0.85f}, {0, 0, -0.55f}, 0.09f, 0, 3);
  arrow.mesh.Glow(0xFFA030).Rod({0, 0, -0.2f}, {0, 0, 0.15f}, 0.1f, 0, 5);
  return arrow;
}

}  // namespace

void MakeFighters(Folder& folder) {
  folder["player.glb"] = WithMoves(Hero());
  folder["soldier.glb"] = WithMoves(Guard());
  folder["archer.glb"] = WithMoves(Archer());
  folder["boss.glb"] = WithMoves(Warlord());
  folder["axe.glb"] = ToGlb(Axe());
  folder["arrow.glb"] = ToGlb(Arrow());
}

}  // namespace art
