#include "effects.hpp"

#include <algorithm>

namespace siege {
namespace {

struct Effect : GameObject {
  Timer life;

  void OnUpdate(float dt) override {
    if (life.Update(dt) > 0) Destroy();
  }
};

struct Trail : Effect {
  float reach = 0;
  float angle = 0;

  void OnDraw(DrawList& list) const override {
    constexpr int kPieces = 14;
    const Transform fighter = DrawnTransform();
    const float swept = std::min(life.Progress() * 2.2f, 1.0f);
    const auto pointAt = [&](float share, float radius) {
      return fighter.Apply(Yaw((share * swept - 0.5f) * angle) * Vec3(0, 0, radius));
    };
    for (int piece = 0; piece < kPieces; ++piece) {
      const float from = static_cast<float>(piece) / kPieces, to = from + 1.0f / kPieces;
      const Color tail = colors::kWhite.WithAlpha(from * (1 - life.Progress()));
      const Color head = colors::kWhite.WithAlpha(to * (1 - life.Progress()));
      const Color clear = colors::kWhite.WithAlpha(0);
      list.AddTriangle(pointAt(from, reach), pointAt(to, reach), pointAt(to, reach * 0.6f), tail, head, clear);
      list.AddTriangle(pointAt(from, reach), pointAt(to, reach * 0.6f), pointAt(from, reach * 0.6f), tail, clear,
                       clear);
    }
  }
};

struct Lightning : Effect {
  void OnDraw(DrawList& list) const override {
    const Color color = Color::Hex(0xD8E8FF).WithAlpha(1 - life.Progress());
    Random random(Id());
    Vec3 low = Position();
    for (int piece = 0; piece < 12; ++piece) {
      const Vec3 high = low + FromGround(random.InCircle() * 0.7f, 1.3f);
      list.AddLine(std::exchange(low, high), high, color, 9);
      list.AddGlow(high, 2.5f, color.WithAlpha(color.a / 3));
    }
    list.AddLight(Position() + kUp * 3.0f, 18, color);
  }
};

}  // namespace

void AddTrail(GameObject& fighter, float reach, float angle) {
  Trail& trail = fighter.GetStage().AddGameObject<Trail>();
  trail.SetParent(fighter);  // So that it stands still in the fighter's hit-stop.
  trail.GetComponent<Transform>() = {};
  trail.reach = reach;
  trail.angle = angle;
  trail.life.Start(0.26f);
}

void AddLightning(Stage& stage, Vec3 ground) {
  Lightning& lightning = stage.AddGameObject<Lightning>();
  lightning.SetPosition(ground);
  lightning.life.Start(0.4f);
  AddShockwave(stage, ground);
}

void AddShockwave(Stage& stage, Vec3 ground) {
  AddBurst(stage, particles::Dust().Scaled(3), ground);
  AddBurst(stage, particles::Sparks().Scaled(1.5f), ground);
  Audio(stage).PlayAt("slam.wav", ground);
  stage.ShakeCamera(0.02f);
}

}  // namespace siege
