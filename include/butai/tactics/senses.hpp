#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "butai/stage/perception.hpp"

namespace butai::tactics {

/// Teams are tags. Lengths are in metres, and times in seconds.
struct SensesOptions {
  /// Its object gets this tag, and passes news to the others that have it.
  std::string allyTag{};
  /// It watches for the objects with any of these tags.
  std::vector<std::string> enemyTags{};
  /// Its cone and its hearing, unless the object has a Perception already.
  PerceptionOptions perception{};
  /// From the first sight of a target at the end of its range until it is aware. Close by, it takes a fifth of that.
  float noticeTime = 1;
  /// Out of sight, full awareness fades to nothing in this time.
  float forgetTime = 8;
  /// A noise that an enemy makes raises its awareness to this.
  float noiseAwareness = 0.5f;
  /// While it sees its target, it tells the nearest 32 allies within this, through walls too. At 0 it tells nobody.
  float newsRange = 12;
};

/// How the latest clue came.
enum class ClueSource : std::uint8_t { Seen, Heard, Told };

/// What Senses knows of one target.
struct KnownTarget {
  Handle<> object{};
  /// From 0 to 1. At 0 the target is forgotten.
  float awareness = 0;
  /// True from the time that awareness reaches 1, until the target is forgotten.
  bool isAware = false;
  bool isVisible = false;
  Clue clue{};
  ClueSource source = ClueSource::Seen;
  /// False for one that only Notice has made a target. Any other is forgotten when it loses its tag.
  /// @private
  bool hasEnemyTag = false;
};

/// Watches for any number of targets, with an awareness of each that grows and fades.
/// Add it before the state machine or the tree that asks it.
class Senses : public Behaviour {
 public:
  /// The event that its object gets when it becomes aware of a target.
  struct Noticed {
    Handle<> target{};
  };
  /// Follows every Noticed, when that target is forgotten or gone.
  struct Forgot {
    Handle<> target{};
  };

  explicit Senses(SensesOptions senses) : options(std::move(senses)) {}

  /// At most 8, in the order in which they became known.
  [[nodiscard]] std::vector<KnownTarget> Known() const;
  [[nodiscard]] std::optional<KnownTarget> FindKnown(Handle<> target) const;
  /// The one to fight, of those that it is aware of: a visible one, and then the nearest. It changes only for one that
  /// is clearly nearer.
  [[nodiscard]] std::optional<KnownTarget> FindTarget() const { return FindKnown(target_); }
  /// The one of which it has the most awareness, full or not: the one to look for.
  [[nodiscard]] std::optional<KnownTarget> FindSuspect() const;
  /// Makes it aware of an object where that is now, as when it is hit.
  void Notice(Handle<> target);

  void OnCreate() override;
  void OnUpdate(float dt) override;
  void OnEvent(const Event& event) override;
  void Describe(Fields& fields) const override;

 private:
  [[nodiscard]] bool IsEnemy(const GameObject& other) const;
  KnownTarget* Learn(Handle<> target, Vec3 place, ClueSource source, float awareness);
  void Look(const Perception& eyes);
  void UpdateAwareness(KnownTarget& known, float range, float seconds) const;
  void ChooseTarget();
  void TellAllies(const GameObject& target);
  void Review(const Perception& eyes);

  // Between looks a tick reads only these, so that many owners stay in the processor's cache.
  int ticksToLook_ = 0;
  float secondsSinceReview_ = 0;
  bool hasNews_ = false;

  float secondsToNews_ = 0;
  Handle<> target_;
  std::vector<KnownTarget> known_;  // As of the last review.

 public:
  SensesOptions options;
};

}  // namespace butai::tactics
