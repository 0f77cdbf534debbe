// The rules of a sword fight, the same for a player and an enemy. They move nothing themselves.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "butai/collision/shape.hpp"
#include "butai/combat/hit_points.hpp"
#include "butai/draw/material.hpp"
#include "butai/fsm/state_machine.hpp"

namespace butai {
class DrawList;
class Fields;
namespace detail {
struct FightAccess;
struct MoveTable;
struct ModelTint;
}  // namespace detail
}  // namespace butai

namespace butai::combat {

class MoveSet;

/// Of a move.
enum class Phase : std::uint8_t { WindUp, Active, Recovery };

/// In a move of a MoveSet, it is WindUp and then Swing, until the move ends.
enum class Stance { Default, Jump, WindUp, Swing, Poke, Stagger, Die };

/// Lengths are in metres, and times in seconds.
struct FightOptions {
  int hp = 100;
  int damage = 5;
  float swordLength = 0.7f;
  float swordRadius = 0.1f;
  float windUp = 0;    ///< A visible warning before each swing.
  float cooldown = 0;  ///< The wait after a swing before another.
  float swingTime = 0.314f;
  float pokeTime = 0.5f;
  float staggerTime = 0.7f;  ///< At 0, blows neither interrupt it nor knock it back.
  float knockBackSpeed = 6;  ///< Given to whoever is hit.
  float lieTime = 5;         ///< Between falling and rising. Infinity means that death is final.
  float armLength = 0.5f;    ///< From the fighter's centre to the blade's, in a swing.
  float graceTime = 0;       ///< After a blow, others pass through it for this long.
  /// It staggers when the poise damage of blows adds up to more than this. That sum is cleared by 2 s with no blow.
  float poise = 0;
  float damageScale = 1;  ///< For all its blows.
};

/// Where a fighter's centre is, and the yaw that it faces along.
struct Footing {
  Vec3 position{};
  float heading = 0;
};

/// A blade that met its target.
struct Blow {
  int damage = 0;
  Vec3 point{};
  Vec3 knockBack{};  ///< A velocity, away from the attacker.
  /// The way that it travels, for a guard. If zero, that of `knockBack`.
  Vec3 direction{};
  float poiseDamage = 1;
  float hitStop = 0;  ///< Seconds for which it stops its victim.
  bool canBeGuarded = true;
  float launch = 0;         ///< The upward speed that it gives to a fighter that it staggers.
  std::string_view move{};  ///< The name of the move of a MoveSet that it comes from. It lasts as long as that set.
};

enum class Outcome : std::uint8_t { Landed, Guarded, Parried };

/// What the fighter's body must do this tick.
struct BodyOrders {
  bool jump = false;
  bool returnToStart = false;
  std::optional<Vec3> knockBack{};  ///< Its new velocity along the ground.
};

/// One fighter's stance, sword and health, as a copyable value. In each tick, Update every fighter, move them,
/// and then hand each Strike to its target's Receive. The order of the fighters then makes no difference.
class Fight {
 public:
  explicit Fight(const FightOptions& fightOptions = {}) : Fight(fightOptions, nullptr) {}
  /// @private
  Fight(const FightOptions& fightOptions, const MoveSet* moves);

  /// Asks for a swing, or in the air a poke, in the next update. It is dropped if the fighter is busy.
  void Attack();
  /// Asks for a jump in the next update. It is dropped if the fighter is busy or in the air.
  void Jump() { wantsJump_ = true; }
  BodyOrders Update(float dt, bool grounded, fsm::Observer* observer = nullptr);

  /// The blow, if the live blade met `target` anywhere on this tick's part of its way. `targetId` is any number
  /// of the target's own: one attack hits each once. Leave out targets that are behind a wall.
  [[nodiscard]] std::optional<Blow> Strike(Footing footing, std::uint64_t targetId, const collision::Shape& target);
  /// Takes the damage now, and staggers or dies in the next update. Returns whether the blow killed.
  bool Receive(const Blow& blow);

  [[nodiscard]] Stance GetStance() const;
  [[nodiscard]] const fsm::Machine& GetMachine() const { return machine_; }
  [[nodiscard]] bool IsBladeLive() const {
    return move_.index != kNoMove && move_.phase == Phase::Active && move_.hits;
  }
  /// False while it staggers or is dead.
  [[nodiscard]] bool HasControl() const { return GetStance() != Stance::Stagger && GetStance() != Stance::Die; }

  /// Lets blows pass through it for a time, as in a dodge.
  void Protect(float seconds) { protectedFor_ = seconds > protectedFor_ ? seconds : protectedFor_; }
  [[nodiscard]] bool IsProtected() const;

  /// The sword, as a capsule in the world.
  [[nodiscard]] collision::Shape Sword(Footing footing) const;
  /// How the body tips over backward as it dies, about its own centre.
  /// @private
  [[nodiscard]] Quat Lean() const;
  /// The material as the stance shows it: glowing in warning, flashing in a stagger, charred in death.
  /// @private
  [[nodiscard]] Material Tint(Material material) const;
  /// The same, for any material.
  /// @private
  [[nodiscard]] detail::ModelTint StanceTint() const;
  /// The sparks of the last blow received, and the fire of death.
  /// @private
  void DrawEffects(DrawList& list, Vec3 center) const;
  /// Its options and timers, for the hash. Its machine is not included.
  /// @private
  void Describe(Fields& fields) const;

  FightOptions options;
  HitPoints health;

 private:
  friend struct detail::FightAccess;
  static constexpr int kNoMove = -1;

  struct MoveProgress {
    int index = kNoMove;
    Phase phase = Phase::WindUp;
    bool hits = false;
    bool hasBegun = false;     // In this tick,
    bool hasNewPhase = false;  // and this too.
    float previousTime = 0;    // This tick covers the time from here
    float time = 0;            // to here.
  };
  struct Request {
    int name = kNoMove;
    float secondsLeft = 0;
  };

  [[nodiscard]] float DeathTime() const;
  [[nodiscard]] float Fallen() const;

  const detail::MoveTable* table_;
  StateMachine<Fight, int> machine_;
  MoveProgress move_;
  Request request_;
  int held_ = kNoMove;
  std::vector<float> cooldowns_;  // By move; empty if none has one.
  float heading_ = 0;             // As the tick began, so that a guard doesn't depend on the order of updates.
  float poiseDamage_ = 0;
  float sinceBlow_ = 0;
  bool isParried_ = false;
  std::optional<Vec3> pendingPush_;  // Of blows on its guard.
  std::vector<std::uint64_t> struck_;
  BodyOrders orders_;
  std::optional<Vec3> pendingKnockBack_;
  Vec3 sparkPoint_{};
  float sparkAge_ = 1;
  float cooldownLeft_ = 0;
  float protectedFor_ = 0;
  float dt_ = 0;
  bool grounded_ = true;
  bool wantsAttack_ = false;
  bool wantsJump_ = false;
};

}  // namespace butai::combat
