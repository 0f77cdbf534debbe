#pragma once

#include "butai/combat/effects.hpp"
#include "butai/combat/fight.hpp"
#include "butai/combat/health.hpp"
#include "butai/stage/stage.hpp"

namespace butai {

struct FighterOptions {
  combat::FightOptions rules{};
  Color swordColor = colors::kGray;
  float jumpSpeed = 4;
  /// Fighters of one team don't hit each other. Those of team 0 hit anyone.
  int team = 0;
  /// False for a character with clips of its own: it then gets no visible sword, lean, tint, sparks or fire.
  bool builtInLooks = true;
};

/// Gives a player or an enemy a sword and health. Add it after the Collider, and after a Body, an Agent, a Steering
/// or a PlayerControl; the last three do nothing while it staggers or is dead.
/// What its blade hits gets a combat::Blow as an event, and loses hp if it has a Fighter or a Health.
class Fighter : public Behaviour {
 public:
  explicit Fighter(const FighterOptions& options = {}) : fight(options.rules), team(options.team), options_(options) {}

  /// Swings, or in the air pokes, unless it is busy.
  void Attack() { fight.Attack(); }
  void Jump() { fight.Jump(); }
  [[nodiscard]] int Hp() const { return fight.health.Hp(); }
  [[nodiscard]] int FullHp() const { return fight.health.FullHp(); }
  /// From the killing blow until it stands again.
  [[nodiscard]] bool IsDead() const { return fight.health.IsDead() || fight.GetStance() == combat::Stance::Die; }

  void OnCreate() override;
  void OnUpdate(float dt) override;
  void OnLateUpdate(float dt) override;
  void OnEvent(const Event& event) override;
  void OnDestroy() override;
  void OnDraw(DrawList& list) const override;
  void Describe(Fields& fields) const override;
  /// @private
  [[nodiscard]] const fsm::Machine* ShownMachine() const override { return &fight.GetMachine(); }

  combat::Fight fight;
  /// Fighters of one team don't hit each other. Those of team 0 hit anyone.
  int team;
  /// Where it rises after a death: at first, where the object was when this was added.
  Transform start{};

 private:
  // While it has no control it sets its own rotation, from this heading and its lean.
  struct HeldPose {
    float heading = 0;
    Quat rotation = kNoRotation;  // As it last set it, to tell when the game has turned it since.
  };

  void SuspendControl(bool suspended);
  void UpdateHeading();
  void ResumeControl();
  void StrikeAround();
  void PlaceSword();

  FighterOptions options_;
  Handle<> sword_;
  std::optional<HeldPose> heldPose_;
};

/// Draws a bar over the object for a T with Hp() and FullHp(): its own class, or one of its components.
template <combat::HasHealth T>
class HpBar : public Behaviour {
 public:
  explicit HpBar(const combat::HpBarStyle& barStyle = {}) : style(barStyle) {}

  void OnDraw(DrawList& list) const override {
    const T* subject = nullptr;
    if constexpr (std::is_base_of_v<GameObject, T>) {
      subject = dynamic_cast<const T*>(&Owner());
      if (subject == nullptr) ReportMisuse("An HpBar's type must be its object's class, or one of its components.");
    } else {
      subject = &GetComponent<T>();
    }
    combat::DrawHpBar(list, DrawnTransform().position, *subject, style);
  }

  combat::HpBarStyle style;
};

}  // namespace butai
