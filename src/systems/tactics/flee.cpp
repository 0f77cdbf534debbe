#include <limits>

#include "butai/tactics/movement.hpp"
#include "butai/tactics/spots.hpp"
#include "common.hpp"

namespace butai::tactics {
namespace {

struct Flight {
  void Describe(Fields& fields) const {
    if (!fields.WantsAllState()) return;
    fields.Add("fleesFrom", threat);
    fields.Add("fleeAsked", lastAsked);
    fields.Add("chasedAt", chasedAt);
  }

  Vec3 threat{};
  float safeDistance = 0;
  Tick lastAsked = kLongAgo;
  Tick chasedAt = kLongAgo;  // When the threat last moved toward it.
};

float RuleOutUnsafe(const GameObject& seeker, Vec3 spot) {
  constexpr float kTolerance = 0.6f;  // It never stands exactly on its spot.
  const auto& flight = seeker.GetComponent<Flight>();
  const Vec3 center = spot + kUp * (navigation::SizeOf(seeker).height / 2);
  return Distance(center, flight.threat) >= flight.safeDistance + kTolerance ? 0
                                                                             : std::numeric_limits<float>::infinity();
}

bool UpdateIsChased(StageMember& self, Vec3 threat, float safeDistance) {
  constexpr float kLeastSpeed = 0.5f;
  constexpr float kSecondsOfChase = 1;
  auto& flight = StateOn<Flight>(ObjectOf(self));
  const float closing = Dot(threat - flight.threat, Normalize(Flatten(self.Position() - threat)));
  const bool comes =
      flight.lastAsked >= NowOf(self) - 1 && closing > kLeastSpeed * detail::Access::EngineOf(self).world.StepLength();
  flight = {threat, safeDistance, NowOf(self), comes ? NowOf(self) : flight.chasedAt};
  return NowOf(self) - flight.chasedAt <= TicksIn(self, kSecondsOfChase);
}

}  // namespace

bt::Result Flee(StageMember& self, const Target& threat, float safeDistance) {
  // It heads for a place much further than it needs to go. One that is that far and open lies in no dead end.
  constexpr float kLeastHorizon = 24;
  constexpr float kLeastRun = 5;  // To stay where it is would be safe only from a threat that stands still.
  constexpr float kRoomSize = 12;
  Require(safeDistance >= 0, "Flee needs a safe distance of 0 or more.");
  const std::optional<Vec3> position = PositionOf(self, threat);
  if (!position) return bt::Result::Failed;
  if (Distance(*position, self.Position()) >= safeDistance) return bt::Result::Succeeded;
  const bool isChased = UpdateIsChased(self, *position, safeDistance);
  const float horizon = std::clamp(safeDistance, kLeastHorizon, 4 * kLeastHorizon);
  const SpotQuery open{.range = {kLeastRun, horizon},
                       .awayFrom = threat,
                       .maxRoute = 2 * horizon,
                       .preferFar = 3,
                       .preferOpen = 2 * horizon,
                       .cost = isChased ? nullptr : RuleOutUnsafe,
                       .refresh = 0.5f};
  if (GoToSpot(self, open) == bt::Result::Running) return bt::Result::Running;
  if (isChased) return bt::Result::Failed;
  // It knows of no safe place. It goes to the far corner and stays there.
  const SpotQuery corner{
      .around = threat, .range = {0, std::min(safeDistance + 1, kRoomSize)}, .awayFrom = threat, .preferFar = 4};
  return GoToSpot(self, corner) == bt::Result::Running ? bt::Result::Running : bt::Result::Failed;
}

}  // namespace butai::tactics
