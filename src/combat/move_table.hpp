// A checked MoveSet with its state chart, and the rules that such charts share.
#pragma once

#include <array>
#include <optional>

#include "butai/combat/fighter.hpp"

namespace butai::detail {

// The ids of a fight's chart. Those of the moves come after them.
inline constexpr int kDefault = 0, kJump = 1, kStagger = 2, kDie = 3, kFirstMoveState = 4;

struct MoveTable {
  struct Link {
    int move = 0;
    combat::Interval window;
  };
  struct Entry {
    int name = 0;  // Among `names`.
    int input = 0;
    std::vector<Link> next{};
    bool needsModel = false;
  };

  // That of a Fighter with no MoveSet. Its two moves take their figures from each fight's options.
  static const MoveTable& BuiltIn();
  static constexpr int kSwing = 0;
  static constexpr int kPoke = 1;

  // These report misuse, with the nearest name.
  [[nodiscard]] int NameOf(std::string_view name) const;
  [[nodiscard]] int FirstMoveFor(std::string_view name) const;
  [[nodiscard]] bool Answers(int move, int name) const {
    return entries[move].name == name || entries[move].input == name;
  }

  std::vector<combat::Move> moves;
  std::vector<Entry> entries;
  std::vector<std::string> names;  // Of moves and inputs.
  combat::StanceClips clips;
  std::optional<StateChart<combat::Fight, int>> chart;
  bool isBuiltIn = false;
  bool hasCooldowns = false;
};

struct MoveTimes {
  float windUp = 0;
  float active = 0;
  float recovery = 0;

  static MoveTimes Of(const combat::Move& move) { return {move.windUp, move.active, move.recovery}; }
  [[nodiscard]] float EndOf(combat::Phase phase) const {
    return windUp + (phase >= combat::Phase::Active ? active : 0) + (phase == combat::Phase::Recovery ? recovery : 0);
  }
  // The share of the active time that has passed.
  [[nodiscard]] float ProgressAt(float time) const {
    return time >= windUp + active ? 1 : std::clamp((time - windUp) / active, 0.0f, 1.0f);
  }
};

struct MoveCanceller;

// The private side of Fight and Fighter, for their own module and the inspector.
struct FightAccess {
  using Fight = combat::Fight;
  // Room for the hit shapes of a built-in move.
  using ShapeBuffer = std::array<combat::HitShape, 2>;

  static void WriteBuiltInChart(ChartBuilder<Fight, int>& chart);
  static void WriteChart(const MoveTable& table, ChartBuilder<Fight, int>& chart);

  static const MoveTable& TableOf(const Fight& fight) { return *fight.table_; }
  static const Fight::MoveProgress& ProgressOf(const Fight& fight) { return fight.move_; }
  // Null outside a move. The other three need one.
  static const combat::Move* MoveOf(const Fight& fight);
  static MoveTimes TimesOf(const Fight& fight);
  static std::span<const combat::HitShape> ShapesOf(const Fight& fight, int move, ShapeBuffer& buffer);
  static combat::Blow BlowOf(const Fight& fight, Vec3 point, Vec3 direction);
  // The shares of the active time that this tick covers.
  static combat::Interval ActivePartOf(const Fight& fight);

  static void Request(Fight& fight, int name);
  static void Hold(Fight& fight, int move) { fight.held_ = move; }
  static bool MayBegin(const Fight& fight, int move);
  // Whether a request would start it in the next update.
  static bool CanStart(const Fight& fight, int move);
  // Goes to the default state at once, unless it is dead.
  static void Reset(Fight& fight, fsm::Observer* observer);
  static bool IsGrounded(const Fight& fight) { return fight.grounded_; }
  static void SetHeading(Fight& fight, float heading) { fight.heading_ = heading; }
  static float HeadingOf(const Fight& fight) { return fight.heading_; }
  // Nothing if the blow passes through.
  static std::optional<combat::Outcome> Judge(const Fight& fight, const combat::Blow& blow);
  static void Parry(Fight& attacker) { attacker.isParried_ = true; }
  static bool HasStruck(const Fight& fight, std::uint64_t target);
  static void NoteStruck(Fight& fight, std::uint64_t target) { fight.struck_.push_back(target); }
  static void AdvanceMove(Fight& fight, float dt);
  static void AgeRequest(Fight& fight, float dt);

  // Gives the body of a fighter that is switched off back to its controls.
  static void Suspend(Fighter& fighter);
  static int& PerformedOf(Fighter& fighter) { return fighter.move_.performed; }
  static Vec3 TargetPlaceOf(const Fighter& fighter) { return fighter.move_.targetPlace; }
  static combat::Footing PreviousFootingOf(const Fighter& fighter) { return fighter.move_.previous; }

 private:
  static void WriteInterruptions(ChartBuilder<Fight, int>& chart);
  static void WriteMove(const MoveTable& table, int index, ChartBuilder<Fight, int>& chart);
  static bool IsWanted(const Fight& fight, int move);
  // Whether this tick covers any of the window, which may be shorter than a tick.
  static bool IsInWindow(const Fight& fight, combat::Interval window);
  static bool IsPhaseOver(const Fight& fight);
  static void Begin(Fight& fight, int move);
  static void BeginPhase(Fight& fight, combat::Phase phase);
  static void End(Fight& fight);
};

}  // namespace butai::detail
