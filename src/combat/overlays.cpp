#include "combat/overlays.hpp"

#include "hit_shapes.hpp"
#include "world/debug_draw.hpp"

namespace butai::detail {
namespace {

void DrawGuard(const Fighter& fighter, const combat::Move& move, DrawList& list) {
  constexpr int kSegments = 24;
  const float heading = FightAccess::HeadingOf(fighter.fight);
  const auto outcome = FightAccess::Judge(fighter.fight, {.direction = Yaw(heading) * Vec3(0, 0, -1)});
  if (move.guardArc == 0 || outcome.value_or(combat::Outcome::Landed) == combat::Outcome::Landed) return;
  const Color color = outcome == combat::Outcome::Parried ? colors::kWhite : colors::kCyan;
  Vec3 last = fighter.Position();
  for (int step = 0; step <= kSegments; ++step) {
    const float angle = heading + move.guardArc * (static_cast<float>(step) / kSegments - 0.5f);
    const Vec3 point = fighter.Position() + Yaw(angle) * Vec3(0, 0, 1);
    list.AddLine(std::exchange(last, point), point, color, 3);
  }
  list.AddLine(last, fighter.Position(), color, 3);
}

// What this tick has swept is red. In the wind-up, the way that the blade will take is yellow.
void DrawHitShapes(const GameObject& object, DrawList& list) {
  const auto* fighter = object.FindComponent<Fighter>();
  if (fighter == nullptr) return;
  if (const auto shape = object.WorldShape(); shape && fighter->fight.IsProtected())
    AddOutline(list, *shape, colors::kGreen, 3);
  const combat::Move* move = FightAccess::MoveOf(fighter->fight);
  const auto& progress = FightAccess::ProgressOf(fighter->fight);
  if (move == nullptr || progress.phase == combat::Phase::Recovery) return;
  DrawGuard(*fighter, *move, list);
  // Only a tick may read a model through the stage.
  if (FightAccess::TableOf(fighter->fight).entries[progress.index].needsModel && FindRig(object) == nullptr) return;
  const HitShapes shapes(fighter->fight, progress.index, fighter, FightAccess::TargetPlaceOf(*fighter));
  const combat::Footing footing{object.Position(), HeadingOf(object.Forward())};
  const bool isLive = progress.phase == combat::Phase::Active;
  const combat::Footing from = isLive && move->walkShare == 0 ? FightAccess::PreviousFootingOf(*fighter) : footing;
  for (const PlacedShape& placed :
       shapes.Sweep(isLive ? FightAccess::ActivePartOf(fighter->fight) : combat::Interval{0, 1}, from, footing)) {
    const Vec3 half = placed.shape.rotation * placed.shape.halfSize;
    if (isLive || half == Vec3(0)) {
      AddOutline(list, placed.shape, isLive ? colors::kRed : colors::kYellow);
    } else {
      list.AddLine(placed.shape.center - half, placed.shape.center + half, colors::kYellow, 1);
    }
  }
}

}  // namespace

Overlay HitShapeOverlay() { return {"Hit shapes", ForEachObject<DrawHitShapes>}; }

std::optional<combat::Phase> PhaseOfState(const Fighter& fighter, fsm::StateIndex state) {
  const fsm::StateInfo& info = fighter.fight.GetMachine().GetChart().States()[state];
  const bool isBuiltIn = FightAccess::TableOf(fighter.fight).isBuiltIn;
  if (!isBuiltIn && info.parent == fsm::kNoState) return std::nullopt;
  if (info.name == "WindUp") return combat::Phase::WindUp;
  if (info.name == "Recovery") return combat::Phase::Recovery;
  const bool isActive = info.name == "Active" || info.name == "Swing" || info.name == "Poke";
  return isActive ? std::optional(combat::Phase::Active) : std::nullopt;
}

}  // namespace butai::detail
