#include "characters.hpp"

#include "art.hpp"
#include "palette.hpp"

namespace art {

void AddLimbs(Mesh& mesh, const Physique& body, float girth, std::uint32_t sleeve, std::uint32_t glove,
              std::uint32_t boot) {
  for (const float side : {1.0f, -1.0f}) {
    const Vec3 mirror{side, 1, 1}, hip = body.hip * mirror, hand = body.hand * mirror;
    mesh.On(side > 0 ? ArmL : ArmR).Paint(sleeve).Rod(body.shoulder * mirror, hand, girth * 1.1f, girth * 0.85f);
    mesh.Paint(glove).Ball(hand, Vec3(girth * 2.5f), 6);
    mesh.On(side > 0 ? LegL : LegR).Paint(boot).Rod(hip, {hip.x, girth, 0}, girth * 1.15f, girth);
    mesh.Ball({hip.x, girth * 0.9f, girth * 0.6f}, Vec3(2.5f, 1.9f, 3.6f) * girth, 6);
  }
}

void AddTunic(Mesh& mesh, std::uint32_t cloth) {
  mesh.On(Hips).Bend(Chest, 0.3f, 0.55f).Paint(cloth);
  mesh.Lathe({}, {{0, 0.22f}, {0.25f, 0.22f}, {0.19f, 0.4f}, {0.22f, 0.58f}, {0.12f, 0.7f}}, 8, {1, 1, 0.82f});
  mesh.Paint(kDarkWood).Lathe({}, {{0.22f, 0.35f}, {0.205f, 0.42f}}, 8, {1, 1, 0.84f});
  mesh.Paint(kGold).Box({0, 0.385f, 0.17f}, {0.09f, 0.08f, 0.03f});
}

Figure Hero() {
  constexpr std::uint32_t kBlue = 0x2F8CF0, kSkin = 0xFFD9B3, kHair = 0xE08A35;
  Figure hero = MakeSkeleton(kPerson);
  Mesh& mesh = hero.mesh;
  AddTunic(mesh, kBlue);
  AddLimbs(mesh, kPerson, 0.062f, kIvory, kSkin, kDarkWood);
  mesh.On(Chest).Paint(kCrimson).Lathe({}, {{0.12f, 0.6f}, {0.21f, 0.65f}, {0.18f, 0.73f}, {0, 0.73f}});
  mesh.Bend(Tail, 0.68f, 0.5f)
      .Plate({0, 0, -0.2f}, {{-0.26f, 0.2f}, {0, 0.14f}, {0.26f, 0.2f}, {0.14f, 0.68f}, {-0.14f, 0.68f}}, 0.03f);

  mesh.On(Head).Paint(kSkin).Ball({0, 0.92f, 0.01f}, {0.56f, 0.5f, 0.52f}, 10);
  mesh.Paint(kHair).Ball({0, 0.96f, -0.06f}, {0.6f, 0.5f, 0.52f}, 10);
  for (const float x : {-0.15f, -0.04f, 0.08f, 0.17f}) {
    mesh.Rod({x * 0.8f, 1.12f, 0.17f}, {x * 1.2f, 0.99f, 0.27f - x * x * 1.5f}, 0.075f, 0, 4);
  }
  mesh.Paint(kBlue).Lathe({0, 1.07f, -0.04f}, {{0, 0}, {0.31f, 0}, {0.27f, 0.08f}, {0.15f, 0.2f}, {0, 0.27f}}, 10,
                          Vec3(1), {-16, 0, 0});
  mesh.Rod({0, 1.24f, -0.1f}, {0, 1.2f, -0.44f}, 0.11f, 0);
  mesh.Paint(kIvory).Ball({0.24f, 1.27f, -0.1f}, {0.06f, 0.42f, 0.14f}, 6, {-35, 0, -18});
  for (const float side : {1.0f, -1.0f}) {
    mesh.Paint(kInk).Ball({0.1f * side, 0.91f, 0.245f}, {0.07f, 0.125f, 0.05f}, 6);
    mesh.Paint(0xFFFFFF).Ball({0.1f * side + 0.012f, 0.94f, 0.266f}, Vec3(0.03f), 4);
    mesh.Paint(0xFF9C8C).Ball({0.17f * side, 0.83f, 0.19f}, {0.08f, 0.05f, 0.05f}, 6);
  }

  const Vec3 shield{0.3f, 0.42f, 0.04f}, outward{0, -25, -90};
  mesh.On(ArmL).Paint(kGold).Lathe(shield, {{0, 0}, {0.2f, 0}, {0.2f, 0.03f}, {0, 0.03f}}, 10, Vec3(1), outward);
  mesh.Paint(kBlue).Lathe(shield, {{0.16f, 0.03f}, {0, 0.07f}}, 10, Vec3(1), outward);
  mesh.Paint(kGold).Lathe(shield, {{0.06f, 0.05f}, {0, 0.1f}}, 6, Vec3(1), outward);
  return hero;
}

Figure Guard() {
  Figure guard = MakeSkeleton(kPerson);
  Mesh& mesh = guard.mesh;
  AddTunic(mesh, 0xB5283C);
  AddLimbs(mesh, kPerson, 0.068f, kIron, 0x9AA3B8, kIron);
  mesh.On(ArmL).Paint(0x9AA3B8).Ball({0.25f, 0.63f, 0}, {0.24f, 0.18f, 0.24f}, 6);
  mesh.On(ArmR).Ball({-0.25f, 0.63f, 0}, {0.24f, 0.18f, 0.24f}, 6);

  mesh.On(Head).Paint(kInk).Ball({0, 0.9f, 0}, {0.5f, 0.46f, 0.5f});
  mesh.Paint(0xAEB7CB).Lathe({}, {{0.16f, 0.67f}, {0.29f, 0.7f}, {0.28f, 0.84f}, {0, 0.84f}});
  mesh.Lathe({}, {{0, 0.99f}, {0.32f, 0.98f}, {0.27f, 1.04f}, {0.21f, 1.16f}, {0, 1.24f}});
  mesh.Box({0, 0.92f, -0.12f}, {0.5f, 0.2f, 0.27f}).Box({0, 0.93f, 0.265f}, {0.045f, 0.2f, 0.04f});
  mesh.Paint(kCrimson).Ball({0, 1.25f, -0.08f}, {0.11f, 0.28f, 0.56f}, 8, {-18, 0, 0});
  for (const float side : {1.0f, -1.0f})
    mesh.Glow(kFlame).Ball({0.105f * side, 0.91f, 0.225f}, {0.1f, 0.085f, 0.05f}, 6);
  return guard;
}

namespace {

constexpr Physique kRunt{
    .hip = {0.1f, 0.18f, 0}, .shoulder = {0.22f, 0.4f, 0}, .hand = {0.26f, 0.2f, 0}, .neck = 0.35f, .depth = 0.2f};

Figure Brute() {
  constexpr std::uint32_t kHide = 0xE0573E;
  Figure brute = MakeSkeleton(kGiant);
  Mesh& mesh = brute.mesh;
  mesh.On(Hips).Bend(Chest, 0.6f, 1.2f).Paint(kHide);
  mesh.Lathe({}, {{0, 0.4f}, {0.5f, 0.5f}, {0.66f, 0.9f}, {0.7f, 1.35f}, {0.45f, 1.65f}, {0, 1.7f}}, 10, {1, 1, 0.8f});
  mesh.Paint(0xF5A878).Ball({0, 0.98f, 0.3f}, {0.85f, 0.75f, 0.56f});
  mesh.On(Hips).Paint(kGold).Lathe({}, {{0, 0.32f}, {0.68f, 0.3f}, {0.62f, 0.7f}}, 10, {1, 1, 0.85f});
  for (int stripe = 0; stripe < 10; ++stripe) {
    const float yaw = 36.0f * static_cast<float>(stripe);
    const Vec3 at = Turn({0, yaw, 0}) * Vec3(0, 0.5f, 0.625f) * Vec3(1, 1, 0.85f);
    mesh.Paint(kInk).Plate(at, {{0, -0.16f}, {0.08f, 0.18f}, {-0.08f, 0.18f}}, 0.04f, {-8, yaw, 0});
  }
  AddLimbs(mesh, kGiant, 0.18f, kHide, kHide, 0xB8422F);

  mesh.On(Head).Paint(kHide).Ball({0, 1.8f, 0.2f}, {0.74f, 0.64f, 0.66f}).Ball({0, 1.64f, 0.34f}, {0.66f, 0.3f, 0.5f});
  mesh.Paint(0x332C4A).Ball({0, 1.93f, 0.04f}, {0.82f, 0.56f, 0.7f}, 7);
  for (const float side : {1.0f, -1.0f}) {
    mesh.On(Head).Paint(kIvory).Rod({0.22f * side, 2.05f, 0.25f}, {0.38f * side, 2.48f, 0.32f}, 0.11f, 0);
    mesh.Rod({0.19f * side, 1.66f, 0.53f}, {0.23f * side, 1.86f, 0.58f}, 0.05f, 0, 4);
    mesh.Paint(kInk).Box({0.15f * side, 1.97f, 0.47f}, {0.22f, 0.06f, 0.08f}, {0, 0, 22 * side});
    mesh.Glow(kFlame).Ball({0.14f * side, 1.88f, 0.49f}, {0.13f, 0.1f, 0.07f}, 6);
    mesh.On(side > 0 ? ArmL : ArmR).Paint(kHide).Ball({0.7f * side, 1.45f, 0}, Vec3(0.52f), 7);
    mesh.Paint(kIron).Rod({0.765f * side, 0.8f, 0}, {0.75f * side, 0.96f, 0}, 0.21f, 0.21f);
  }
  return brute;
}

// There may be hundreds, so it has few triangles.
Figure Imp() {
  constexpr std::uint32_t kFur = 0xD070F0, kDarkFur = 0x8A40B8;
  Figure imp = MakeSkeleton(kRunt);
  Mesh& mesh = imp.mesh;
  mesh.On(Head).Paint(kFur).Ball({0, 0.42f, 0}, {0.56f, 0.54f, 0.52f}, 7);
  mesh.On(Tail).Paint(kDarkFur).Rod({0, 0.32f, -0.18f}, {0, 0.14f, -0.42f}, 0.06f, 0, 3);
  for (const float side : {1.0f, -1.0f}) {
    const Vec3 mirror{side, 1, 1};
    mesh.On(Head).Paint(kIvory).Rod({0.13f * side, 0.6f, 0.03f}, {0.24f * side, 0.86f, 0.06f}, 0.075f, 0, 3);
    mesh.Glow(kFlame).Ball({0.1f * side, 0.5f, 0.215f}, {0.17f, 0.15f, 0.1f}, 4, {0, 0, 20 * side});
    mesh.On(side > 0 ? ArmL : ArmR).Paint(kDarkFur).Rod(kRunt.shoulder * mirror, {0.3f * side, 0.12f, 0}, 0.08f, 0, 3);
    mesh.On(side > 0 ? LegL : LegR).Rod({0.12f * side, 0, 0.02f}, {0.1f * side, 0.3f, 0}, 0.1f, 0, 3);
  }
  return imp;
}

// A weapon is gripped at its origin, and points along +Z.
Figure Sword(std::uint32_t blade, std::uint32_t hilt) {
  Figure sword;
  sword.mesh.Paint(kDarkWood).Rod({0, 0, -0.1f}, {0, 0, 0.1f}, 0.028f, 0.028f);
  sword.mesh.Paint(hilt).Ball({0, 0, -0.12f}, Vec3(0.08f), 4).Box({0, 0, 0.1f}, {0.27f, 0.06f, 0.05f});
  sword.mesh.Paint(blade).Lathe({}, {{0.07f, 0.1f}, {0.085f, 0.66f}, {0, 0.82f}}, 6, {1, 1, 0.4f}, {90, 0, 0});
  return sword;
}

Figure Club() {
  Figure club;
  club.mesh.Paint(kIron).Lathe({}, {{0, -0.3f}, {0.08f, -0.3f}, {0.08f, 0.25f}, {0.25f, 1.35f}, {0, 1.48f}}, 6, Vec3(1),
                               {90, 0, 0});
  for (int stud = 0; stud < 18; ++stud) {
    const float along = 0.6f + 0.04f * static_cast<float>(stud);
    const Vec3 out = Turn({0, 0, 137.5f * static_cast<float>(stud)}) * kUp * (0.03f + 0.14f * along);
    club.mesh.Paint(kGold).Rod(Vec3(0, 0, along) + out * 0.8f, Vec3(0, 0, along) + out * 1.7f, 0.06f, 0, 4);
  }
  return club;
}

}  // namespace

void MakeCharacters(Folder& folder) {
  folder["hero.glb"] = ToGlb(Hero());
  folder["guard.glb"] = ToGlb(Guard());
  folder["brute.glb"] = ToGlb(Brute());
  folder["imp.glb"] = ToGlb(Imp());
  folder["sword.glb"] = ToGlb(Sword(0xFFFFFF, kGold));
  folder["guard-sword.glb"] = ToGlb(Sword(0xAEB7CB, kIron));
  folder["club.glb"] = ToGlb(Club());
}

}  // namespace art
