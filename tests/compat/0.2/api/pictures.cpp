// What is only in the picture changes no hash.
#include <gtest/gtest.h>

#include "arena.hpp"

namespace compat::pictures {

using namespace arena;
using namespace butai::combat;

struct Sign : GameObject {
  Material material;
  ModelStyle style;

  void OnDraw(DrawList& list) const override {
    list.AddShape(Primitive::Sphere, {}, kNoRotation, {1, 1, 1}, material);
    list.AddModel(kRig, {}, kNoRotation, 1, style);
  }
};

template <class Decorate>
std::uint64_t HashWith(Decorate decorate, const Shot& shot = {}) {
  Arena arena(Move{.name = "Bolt", .windUp = 0, .shot = shot});
  arena.hero.AddComponent(LockOn()).SetTarget(arena.Add({0, 9}));
  decorate(arena, arena.stage.AddGameObject<Sign>());
  arena.Attack(5);
  DrawList list;
  arena.stage.Draw(list);
  return arena.stage.Hash();
}

void LeavePlain(Arena& /*arena*/, Sign& /*sign*/) {}

TEST(Pictures, FlashAndShake) {
  const std::uint64_t plain = HashWith(LeavePlain);
  EXPECT_EQ(HashWith([](Arena& arena, Sign&) { arena.stage.Flash(arena.hero, colors::kRed, 1); }), plain);
  EXPECT_EQ(HashWith([](Arena& arena, Sign&) { arena.stage.ShakeCamera(0.1f, 1); }), plain);
}

TEST(Pictures, ShakeOnlyTheDrawnCameraForATime) {
  Stage stage;
  stage.ShakeCamera(0.1f, 0.5f);
  DrawList list;
  int shakenTicks = 0;
  for (int tick = 0; tick < 90; ++tick) {
    stage.Step();
    stage.Draw(list);
    shakenTicks += static_cast<int>(Distance(list.camera.target, stage.GetCamera().target) > 1e-4f);
  }
  EXPECT_NEAR(shakenTicks, 25, 10);
}

TEST(Pictures, HaveStyles) {
  const auto decorate = [](Arena& /*arena*/, Sign& sign) {
    sign.material = Material{.flash = colors::kRed};
    sign.style = ModelStyle{.flash = colors::kRed, .clipFiles = {COMPAT_FILES "/wave.glb"}};
  };
  EXPECT_EQ(HashWith(decorate), HashWith(LeavePlain));
  EXPECT_EQ(Material{}.flash, colors::kWhite.WithAlpha(0));
  EXPECT_EQ(ModelStyle{}.flash, colors::kWhite.WithAlpha(0));
}

TEST(Pictures, ShowShotsAndTheLockedTarget) {
  const std::uint64_t plain = HashWith(LeavePlain);
  EXPECT_EQ(HashWith(LeavePlain, {.color = colors::kRed, .file = kRig}), plain);
  EXPECT_EQ(HashWith([](Arena& arena, Sign&) { arena.hero.GetComponent<LockOn>().options.color = colors::kRed; }),
            plain);
}

}  // namespace compat::pictures
