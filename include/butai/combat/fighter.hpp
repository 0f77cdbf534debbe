#pragma once

#include "butai/combat/effects.hpp"
#include "butai/combat/fight.hpp"
#include "butai/combat/health.hpp"
#include "butai/combat/move.hpp"
#include "butai/stage/stage.hpp"

namespace butai {

namespace combat {
/// The event that a fighter with a MoveSet gets for each blow that it gives or takes.
struct Hit {
  Handle<> attacker{};
  Handle<> victim{};
  Outcome outcome = Outcome::Landed;
  Blow blow{};
};

/// The event that such a fighter gets as each phase of its moves begins.
struct PhaseBegan {
  std::string_view move{};
  Phase phase = Phase::WindUp;
};
}  // namespace combat

struct FighterOptions {
  combat::FightOptions rules{};
  Color swordColor = colors::kGray;
  float jumpSpeed = 4;
  /// Fighters of one team don't hit each other. Those of team 0 hit anyone.
  int team = 0;
  /// False for a character with clips of its own: it then gets no visible sword, lean, tint, sparks or fire.
  bool builtInLooks = true;
  /// They take the place of the swing and the poke. If the Model has a file, the built-in looks are only a flash and
  /// sparks.
  const combat::MoveSet* moves = nullptr;
};

/// Gives a player or an enemy a sword and health. Add it after the Collider, and after a Body, an Agent, a Steering
/// or a PlayerControl, and after any Model and Animator. The Agent, Steering and PlayerControl do nothing while it
/// staggers or is dead, or in a move that doesn't walk.
/// What its blade hits gets a combat::Blow as an event, and loses hp if it has a Fighter or a Health.
class Fighter : public Behaviour {
 public:
  explicit Fighter(const FighterOptions& options = {})
      : fight(options.rules, options.moves), team(options.team), options_(options) {}

  /// Swings, or in the air pokes, unless it is busy. With a MoveSet, it requests the input of the first move.
  void Attack() { fight.Attack(); }
  void Jump() { fight.Jump(); }
  /// Asks for a move, by its name or its input. If it can't start yet, the latest request waits for 0.3 s. That time
  /// stands still from the end of the wind-up of a move that it may follow, until its window opens.
  void Request(std::string_view move);
  /// Starts a move that `isHeld`, and keeps it active. Call it in every tick.
  void Hold(std::string_view move);
  /// Ends its move at once, and drops any request. Switching off a Fighter with a MoveSet does so too.
  void CancelMove();
  /// If it is dead, it stands up at once with full hp, where it lies.
  void Revive();
  /// The name of the move that it is in; empty if there is none.
  [[nodiscard]] std::string_view MoveName() const;
  /// In a move, staggering or dead.
  [[nodiscard]] bool IsBusy() const;
  /// Whether a request would start the move now: from rest, or as a follow-up of the move that it is in.
  [[nodiscard]] bool CanStart(std::string_view move) const;
  /// Whether the move, begun now with `other` as the target, would hit it if it stood still.
  [[nodiscard]] bool WouldReach(std::string_view move, Handle<> other) const;
  /// The names of the moves that can start and would reach. Of those that share an input, only the first counts.
  [[nodiscard]] std::vector<std::string_view> MovesInReach(Handle<> other) const;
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
  /// What its moves turn to and shoot at.
  Handle<> target{};

 private:
  // While it has no control it sets its own rotation, from this heading and its lean.
  struct HeldPose {
    float heading = 0;
    Quat rotation = kNoRotation;  // As it last set it, to tell when the game has turned it since.
  };

  // What it keeps of the move that it is in.
  struct MoveState {
    combat::Footing previous{};  // Before this tick's motion.
    Vec3 targetPlace{};          // As the move began.
    AssetName layer{};           // That its clip plays on.
    bool isInMove = false;
    int performed = -1;  // The name that tactics::Perform waits for the end of.
  };

  friend struct detail::FightAccess;
  [[nodiscard]] bool HasFullLooks() const;
  void CheckNames() const;
  void UpdateStagger(const combat::BodyOrders& orders, float dt);
  void UpdateHeading();
  void ResumeControl();
  void ReleaseBody();
  void UpdateMove(const combat::BodyOrders& orders, float dt);
  void BeginMove();
  void Turn(float dt);
  void Drive(float dt);
  void Animate(float dt);
  void StrikeAround();
  void Shoot();
  void PlaceSword();

  FighterOptions options_;
  Handle<> sword_;
  std::optional<HeldPose> heldPose_;
  MoveState move_;
  float launch_ = 0;       // Of the blows since its last update.
  float pushSeconds_ = 0;  // For which a blow on its guard still pushes it back.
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
