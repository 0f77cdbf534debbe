#include "perception/perception_system.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "butai/stage/perception.hpp"
#include "groups/group_system.hpp"
#include "last_noise.hpp"
#include "world/debug_draw.hpp"

namespace butai::detail {
namespace {

void DrawClue(DrawList& list, Vec3 eye, const Clue& clue, const std::string& verb, Color color) {
  const long tenths = std::lround(clue.age * 10);
  AddArrow(list, eye, clue.position, color.WithAlpha(0.7f));
  AddHorizontalRing(list, clue.position, 0.3f, color);
  list.AddLabel(clue.position + kUp * 0.4f,
                verb + " " + std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + " s ago",
                {.color = color, .size = 15});
}

void DrawCone(DrawList& list, Vec3 eye, const Perception& perception) {
  const Color color = perception.SeesTarget() ? colors::kRed : colors::kYellow;
  Vec3 previous = eye;
  for (const Vec3 point : perception.SightOutline(32)) {
    list.AddLine(eye, point, color.WithAlpha(0.25f), 1);
    list.AddLine(previous, point, color, 2);
    previous = point;
  }
  list.AddLine(previous, eye, color, 2);
  if (perception.options.closeRange > 0) AddHorizontalRing(list, eye, perception.options.closeRange, color);
}

// What an object can see, what it remembers, and any noise that it has just made.
void DrawSenses(const GameObject& object, DrawList& list) {
  if (const auto* noise = object.FindComponent<LastNoise>()) {
    const float age = static_cast<float>(object.GetStage().TickCount() - noise->tick) * object.GetStage().TickLength();
    if (age < 1) AddHorizontalRing(list, noise->position, noise->range, colors::kPurple.WithAlpha(1 - age));
  }

  const auto* perception = object.FindComponent<Perception>();
  if (perception == nullptr || !perception->enabled) return;
  const Vec3 eye = object.DrawnTransform().position + kUp * perception->options.eyeHeight;
  DrawCone(list, eye, *perception);
  if (const auto seen = perception->LastSeen()) DrawClue(list, eye, *seen, "seen", colors::kOrange);
  if (const auto heard = perception->LastHeard()) DrawClue(list, eye, *heard, "heard", colors::kPurple);
}

}  // namespace

PerceptionSystem::PerceptionSystem(Engine& engine) : System(engine, "perception") { engine.WatchWrites<Perception>(); }

void PerceptionSystem::OnObjectChanged(Slot slot) {
  if (hasLimits_) changed_.Add(slot);
}

void PerceptionSystem::Include(Slot slot) {
  const Perception* perception = GetEngine().world.Pool<Perception>().Find(slot);
  if (perception == nullptr) return;
  maxEyeHeight_ = std::max(maxEyeHeight_, std::abs(perception->options.eyeHeight));
  if (!(perception->options.hearing > maxHearing_)) return;
  if (keen_.Slots().size() < maxKeen_) {
    keen_.Add(slot);
  } else {
    maxHearing_ = perception->options.hearing;
  }
}

void PerceptionSystem::FindLimits() {
  maxEyeHeight_ = 0;
  keen_.KeepFirst(0);
  const std::vector<Slot>& slots = GetEngine().SlotsWith<Perception>();
  maxKeen_ = 32 + slots.size() / 16;
  // The hearing of most is the median of a few.
  std::array<float, 5> samples{};
  for (std::size_t i = 0; i < samples.size() && !slots.empty(); ++i)
    samples[i] =
        std::max(0.0f, GetEngine().world.Pool<Perception>()[slots[i * slots.size() / samples.size()]].options.hearing);
  std::ranges::sort(samples);
  maxHearing_ = samples[samples.size() / 2];
  for (const Slot slot : slots) Include(slot);
  changed_.Clear();
  hasLimits_ = true;
}

std::vector<ObjectKey> PerceptionSystem::ListenersNear(Vec3 position, float range) {
  constexpr float kRounding = 1e-5f;
  Engine& engine = GetEngine();
  if (!hasLimits_) FindLimits();
  changed_.Take(engine, [&](Slot slot) { Include(slot); });
  const auto reachOf = [&](float hearing) {
    const float open = hearing > 0 && range > 0 ? range * hearing : 0;
    return (open + maxEyeHeight_) * (1 + kRounding) + kRounding * Length(position);
  };
  std::vector<ObjectKey> listeners;
  for (const Slot slot : keen_.Slots()) {
    const Perception* perception = engine.world.Pool<Perception>().Find(slot);
    if (perception == nullptr || engine.world.Find(engine.world.KeyAt(slot)) == nullptr) continue;
    if (Distance(engine.world.WorldPosition(slot), position) <= reachOf(perception->options.hearing))
      listeners.push_back(engine.world.KeyAt(slot));
  }
  const float limit = reachOf(maxHearing_) * reachOf(maxHearing_);
  engine.Get<GroupSystem>().Search(kListenerTag, position, limit, [&](const GameObject& listener, float /*squared*/) {
    listeners.push_back(KeyOf(listener));
    return limit;
  });
  std::ranges::sort(listeners, {}, &ObjectKey::id);
  listeners.erase(std::ranges::unique(listeners).begin(), listeners.end());
  return listeners;
}

std::vector<Overlay> PerceptionSystem::Overlays() const { return {{"Senses", ForEachObject<DrawSenses>, true}}; }

}  // namespace butai::detail
