// Sight, hearing, and memory of where a target was.
#pragma once

#include <limits>
#include <optional>
#include <vector>

#include "butai/stage/stage.hpp"

namespace butai {

/// Lengths are in metres, and times in seconds.
struct PerceptionOptions {
  float sightRange = 8;
  /// The whole width of the cone, about the object's forward direction, as seen from above.
  float fieldOfView = Radians(90);
  /// Within this distance it sees all round.
  float closeRange = 0;
  /// Of its eyes and ears, above its centre.
  float eyeHeight = 0;
  /// Multiplies the range of each noise. At 0 it is deaf.
  float hearing = 1;
  /// Multiplies it again if a wall is in between.
  float hearingThroughWalls = 0.5f;
  /// How long it keeps a clue.
  float memory = 10;
  /// Between looks. Objects take turns, so a crowd's cost is spread evenly. At 0 it looks in every tick.
  float lookInterval = 0.1f;
  /// Colliders on these layers block sight, unless they are triggers or have a Body.
  Layers walls = kAllLayers;
  /// It sees nothing that is higher above its eyes than this, or further below.
  float sightAbove = std::numeric_limits<float>::infinity();
  float sightBelow = std::numeric_limits<float>::infinity();
};

/// Where something was noticed, and how many seconds ago.
struct Clue {
  Vec3 position{};
  float age = 0;
};

/// What MakeNoise takes, and the event that each listener gets.
struct Noise {
  /// How far it carries in the open.
  float range = 5;
  /// The place that it draws listeners to, as when a guard shouts "over there!". By default, where it is made.
  std::optional<Vec3> about{};
};

/// Every other object whose Perception is in hearing range remembers the noise, and gets it as an event at once.
void MakeNoise(GameObject& source, const Noise& noise);

/// Watches for one target and listens for noises. Add it before the state machine that asks it.
class Perception : public Behaviour {
 public:
  explicit Perception(Handle<> watched, const PerceptionOptions& senses = {}) : target(watched), options(senses) {}

  /// Whether it saw the target in its latest look.
  [[nodiscard]] bool SeesTarget() const { return enabled && sees_; }
  [[nodiscard]] std::optional<Clue> LastSeen() const { return seen_; }
  [[nodiscard]] std::optional<Clue> LastHeard() const { return heard_; }
  /// Where it sees the target, or else the newer of the two clues.
  [[nodiscard]] std::optional<Clue> LastKnown() const;
  /// Drops both clues.
  void Forget();

  /// Whether a point is within the cone now, with no wall in the way.
  [[nodiscard]] bool CanSee(Vec3 point) const;
  /// The same for an object's centre. That object hides nothing itself.
  [[nodiscard]] bool CanSeeObject(const GameObject& other) const;
  /// The far edge of the cone as walls cut it, from right to left, for an eye placed as in this frame. For OnDraw.
  [[nodiscard]] std::vector<Vec3> SightOutline(int rays = 24) const;

  void OnCreate() override;
  void OnUpdate(float dt) override;
  void OnDestroy() override;
  void Describe(Fields& fields) const override;

  Handle<> target;
  PerceptionOptions options;

 private:
  friend void MakeNoise(GameObject& source, const Noise& noise);

  [[nodiscard]] Vec3 Eye() const { return Position() + kUp * options.eyeHeight; }
  [[nodiscard]] std::optional<StageHit> WallBetween(Vec3 from, Vec3 to) const;
  [[nodiscard]] bool IsInCone(Vec3 point) const;
  [[nodiscard]] bool HasLineTo(const GameObject& other) const;
  [[nodiscard]] bool CanHear(const GameObject& source, float range) const;

  std::optional<Clue> seen_;
  std::optional<Clue> heard_;
  int ticksToLook_ = 0;
  bool sees_ = false;
};

}  // namespace butai
