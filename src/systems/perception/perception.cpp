#include "butai/stage/perception.hpp"

#include <algorithm>
#include <cmath>

#include "butai/core/misuse.hpp"
#include "last_noise.hpp"
#include "perception/perception_system.hpp"
#include "perception/sight_cone.hpp"

namespace butai {
namespace {

using detail::kListenerTag;

int TicksBetweenLooks(float interval, float dt) {
  return static_cast<int>(std::clamp(std::round(interval / dt), 1.0f, 1e6f));
}

void AgeClue(std::optional<Clue>& clue, float dt, float memory) {
  if (!clue) return;
  clue->age += dt;
  if (clue->age + dt / 2 > memory) clue.reset();
}

}  // namespace

void Perception::OnCreate() {
  const PerceptionOptions& o = options;
  if (!(o.fieldOfView >= 0 && o.fieldOfView <= 2 * kPi + 1e-3f)) {
    ReportMisuse("A Perception's fieldOfView is in radians, from 0 to 2 pi. Write Radians(90) for 90 degrees.");
  }
  if (!(o.sightRange >= 0 && o.closeRange >= 0 && o.hearing >= 0 && o.hearingThroughWalls >= 0 && o.memory >= 0 &&
        o.lookInterval >= 0 && o.sightAbove >= 0 && o.sightBelow >= 0 && std::isfinite(o.eyeHeight))) {
    ReportMisuse("A Perception's ranges, hearing, memory and lookInterval must each be a number, 0 or more.");
  }
  Owner().AddTag(kListenerTag);
  const int period = TicksBetweenLooks(o.lookInterval, GetStage().TickLength());
  // Random, since ids that rise in equal steps would all look in the same few ticks.
  ticksToLook_ = Random(Owner().Id()).Int(1, period);
}

void Perception::OnDestroy() {
  if (!Owner().IsDestroyed()) Owner().RemoveTag(kListenerTag);
}

void Perception::OnUpdate(float dt) {
  AgeClue(seen_, dt, options.memory);
  AgeClue(heard_, dt, options.memory);
  const GameObject* watched = Find(target);
  if (--ticksToLook_ <= 0) {
    ticksToLook_ = TicksBetweenLooks(options.lookInterval, GetStage().TickLength());
    sees_ = watched != nullptr && CanSeeObject(*watched);
  }
  if (watched == nullptr) sees_ = false;
  // Following it between looks costs no ray, and leaves the clue just round the corner where it vanished.
  if (sees_) seen_ = Clue{watched->Position()};
}

std::optional<Clue> Perception::LastKnown() const {
  return heard_ && (!seen_ || heard_->age < seen_->age) ? heard_ : seen_;
}

void Perception::Forget() {
  seen_.reset();
  heard_.reset();
  sees_ = false;
}

bool Perception::IsInCone(Vec3 point) const { return detail::SightCone(*this).Contains(point); }

std::optional<StageHit> Perception::WallBetween(Vec3 from, Vec3 to) const {
  return GetStage().Raycast(from, to, {.layers = options.walls, .ignore = Owner(), .bodies = false});
}

// An object that has no Body counts as a wall, but doesn't hide itself.
bool Perception::HasLineTo(const GameObject& other) const {
  const std::optional<StageHit> wall = WallBetween(Eye(), other.Position());
  if (!wall) return true;
  for (const GameObject* hit = Find(wall->object); hit != nullptr; hit = Find(hit->Parent())) {
    if (hit == &other) return true;
  }
  return false;
}

bool Perception::CanSee(Vec3 point) const { return IsInCone(point) && !WallBetween(Eye(), point); }

bool Perception::CanSeeObject(const GameObject& other) const { return IsInCone(other.Position()) && HasLineTo(other); }

bool Perception::CanHear(const GameObject& source, float range) const {
  const float open = range * options.hearing;
  const float distance = Distance(Eye(), source.Position());
  if (!(open > 0 && distance <= open)) return false;
  return distance <= open * options.hearingThroughWalls || HasLineTo(source);
}

std::vector<Vec3> Perception::SightOutline(int rays) const {
  constexpr float kFarthestDrawn = 1000;
  const Transform place = DrawnTransform();
  const Vec3 eye = place.position + kUp * options.eyeHeight;
  const float heading = HeadingOf(place.rotation * Vec3(0, 0, 1));
  rays = std::max(rays, 2);
  std::vector<Vec3> outline;
  outline.reserve(rays);
  for (int i = 0; i < rays; ++i) {
    const float angle = heading + options.fieldOfView * (static_cast<float>(i) / static_cast<float>(rays - 1) - 0.5f);
    const Vec3 end = eye + Vec3(Sin(angle), 0, Cos(angle)) * std::min(options.sightRange, kFarthestDrawn);
    const std::optional<StageHit> wall = WallBetween(eye, end);
    outline.push_back(wall ? wall->point : end);
  }
  return outline;
}

void Perception::Describe(Fields& fields) const {
  fields.Add("sees", SeesTarget());
  if (seen_) {
    fields.Add("seenAt", seen_->position);
    fields.Add("seenAgo", seen_->age);
  }
  if (heard_) {
    fields.Add("heardAt", heard_->position);
    fields.Add("heardAgo", heard_->age);
  }
  if (!fields.WantsAllState()) return;
  fields.Add("target", target);
  fields.Add("ticksToLook", ticksToLook_);
  fields.Add("sightRange", options.sightRange);
  fields.Add("fieldOfView", options.fieldOfView);
  fields.Add("closeRange", options.closeRange);
  fields.Add("eyeHeight", options.eyeHeight);
  fields.Add("hearing", options.hearing);
  fields.Add("hearingThroughWalls", options.hearingThroughWalls);
  fields.Add("memory", options.memory);
  fields.Add("lookInterval", options.lookInterval);
  fields.Add("walls", options.walls);
  if (std::isfinite(options.sightAbove)) fields.Add("sightAbove", options.sightAbove);
  if (std::isfinite(options.sightBelow)) fields.Add("sightBelow", options.sightBelow);
}

void MakeNoise(GameObject& source, const Noise& noise) {
  const Noise heard{noise.range, noise.about.value_or(source.Position())};
  if (!(heard.range >= 0) || !IsFinite(*heard.about)) {
    ReportMisuse("A noise needs a range of 0 or more, and a place that is finite.");
  }
  Stage& stage = source.GetStage();
  if (!source.IsDestroyed()) {
    auto* mark = source.FindComponent<detail::LastNoise>();
    if (mark == nullptr) mark = &source.AddComponent(detail::LastNoise{});
    *mark = {source.Position(), noise.range, stage.TickCount()};
  }

  const detail::World& world = detail::Access::EngineOf(stage).world;
  // Everyone hears before anyone answers, so an answer can't change who was in hearing range.
  std::vector<detail::ObjectKey> listeners =
      detail::SystemOf<detail::PerceptionSystem>(stage).ListenersNear(source.Position(), noise.range);
  std::erase_if(listeners, [&](detail::ObjectKey key) {
    Perception* perception = world.Pool<Perception>().Find(key.slot);
    if (key.id == source.Id() || perception == nullptr || !perception->enabled || !world.IsActive(key.slot))
      return true;
    if (!perception->CanHear(source, noise.range)) return true;
    perception->heard_ = Clue{*heard.about};
    return false;
  });
  for (const detail::ObjectKey listener : listeners) source.Send(Handle<>(listener), heard);
}

}  // namespace butai
