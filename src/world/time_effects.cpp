// Hit-stop and slow motion.
#include <algorithm>
#include <cmath>

#include "butai/core/misuse.hpp"
#include "internal.hpp"

namespace butai {
namespace detail {
namespace {

// Below this, a tick's motion is lost in the rounding of a position.
constexpr float kLeastTimeScale = 0.01f;

std::int64_t TicksOfEffect(const World& world, float seconds) {
  constexpr float kForEver = 1e12f;
  if (!(seconds >= 0)) ReportMisuse("The seconds of a hit-stop or of slow motion must be a number, 0 or more.");
  const std::int64_t ticks = std::llround(double{std::min(seconds, kForEver)} * world.ticksPerSecond);
  return seconds > 0 ? std::max<std::int64_t>(ticks, 1) : 0;
}

std::int64_t TicksOfStop(const World& world, float seconds) {
  if (std::isinf(seconds))
    ReportMisuse(
        "Nothing ends a hit-stop early, so it needs a finite time. To freeze until further notice, use SlowMotion(0).");
  return TicksOfEffect(world, seconds);
}

void Stop(TimeEffects& effects, std::int64_t ticks) { effects.stopTicks = std::max(effects.stopTicks, ticks); }

void Slow(TimeEffects& effects, float scale, std::int64_t ticks) {
  if (!(scale >= 0 && scale <= 1))
    ReportMisuse("The scale of slow motion is from 0 to 1; it was " + std::to_string(scale) + ".");
  effects.slowScale = scale;
  effects.slowTicks = scale < 1 ? ticks : 0;
}

TimeEffects& EffectsOf(World& world, ObjectKey object) {
  auto& all = world.objectTimeEffects;
  auto found = std::ranges::lower_bound(all, object.id, {}, [](const ObjectTimeEffects& e) { return e.object.id; });
  if (found == all.end() || found->object != object) found = all.insert(found, {object, {}});
  return found->effects;
}

}  // namespace

float TimeEffects::Advance() {
  const float scale = stopTicks > 0 ? 0 : slowTicks > 0 ? slowScale : 1;
  stopTicks = std::max<std::int64_t>(stopTicks - 1, 0);
  slowTicks = std::max<std::int64_t>(slowTicks - 1, 0);
  return scale > 0 ? std::max(scale, kLeastTimeScale) : 0;
}

void TimeEffects::Describe(Fields& fields) const {
  if (stopTicks > 0) fields.Add("hitStopTicks", stopTicks);
  if (slowTicks == 0) return;
  fields.Add("slowTicks", slowTicks);
  fields.Add("slowScale", slowScale);
}

void AdvanceGameTime(World& world) {
  ++world.gameTick;
  world.timeScale = world.timeEffects.Advance();
  world.lostTicks += 1 - double{world.timeScale};
  std::erase_if(world.objectTimeEffects, [&](ObjectTimeEffects& entry) {
    if (world.Find(entry.object) == nullptr) return true;
    const bool isOver = entry.effects.IsOver();
    world.records[entry.object.slot].timeScale = entry.effects.Advance();
    return isOver;
  });
}

float World::TimeScaleOf(Slot slot) const {
  if (!IsAnySlowed() || IsUnpausable(records[slot].id)) return 1;
  float scale = timeScale;
  for (; slot != kNoSlot; slot = records[slot].parent) scale *= records[slot].timeScale;
  return scale;
}

}  // namespace detail

void Stage::HitStop(float seconds) {
  detail::Stop(engine_->world.timeEffects, detail::TicksOfStop(engine_->world, seconds));
}

void Stage::HitStop(Handle<> object, float seconds) {
  const std::int64_t ticks = detail::TicksOfStop(engine_->world, seconds);
  if (ticks > 0 && Find(object) != nullptr) detail::Stop(detail::EffectsOf(engine_->world, object.Key()), ticks);
}

void Stage::SlowMotion(float scale, float seconds) {
  detail::Slow(engine_->world.timeEffects, scale, detail::TicksOfEffect(engine_->world, seconds));
}

void Stage::SlowMotion(Handle<> object, float scale, float seconds) {
  const std::int64_t ticks = detail::TicksOfEffect(engine_->world, seconds);
  if (Find(object) != nullptr) detail::Slow(detail::EffectsOf(engine_->world, object.Key()), scale, ticks);
}

float Stage::TimeScale(Handle<> object) const {
  return Find(object) != nullptr ? engine_->world.TimeScaleOf(object.Key().slot) : engine_->world.timeScale;
}

double Stage::Time() const { return engine_->world.GameSeconds(); }

double Stage::DrawnTime() const {
  const detail::World& world = engine_->world;
  const double passed = world.GameTicks() - world.previousGameTicks;
  return (world.previousGameTicks + passed * std::min(engine_->drawBlend, 1.0f)) / world.ticksPerSecond;
}

}  // namespace butai
