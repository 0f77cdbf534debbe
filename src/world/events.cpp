#include <algorithm>
#include <cmath>
#include <tuple>

#include "butai/core/misuse.hpp"
#include "internal.hpp"

namespace butai {
namespace {

bool IsDueLater(const detail::PostedEvent& a, const detail::PostedEvent& b) {
  return std::tie(a.dueTick, a.serial) > std::tie(b.dueTick, b.serial);
}

}  // namespace

void Stage::Deliver(Handle<> target, const Event& event) {
  constexpr int kMaxSendDepth = 200;
  const detail::World& world = engine_->world;
  const detail::Slot slot = target.Key().slot;
  GameObject* object = world.Find(target.Key());
  if (object == nullptr || !world.IsActive(slot)) return;
  if (engine_->sendDepth == kMaxSendDepth) {
    ReportMisuse("Handlers of " + std::string(event.Type()->name) + " keep sending events, now to " +
                 detail::LabelOf(*object) + ". Break the chain with a condition, or use Post.");
  }
  const detail::ScopedValue depth(engine_->sendDepth, engine_->sendDepth + 1);
  detail::HookScope scope(*engine_);
  const detail::Archetype& archetype = *world.records[slot].archetype;
  scope.Call("OnEvent", *object).OnEvent(event);
  for (const detail::StoredType* type : archetype.behaviours) {
    Behaviour* behaviour = world.FindBehaviour(slot, *type);
    if (behaviour != nullptr && behaviour->enabled && world.IsActive(slot))
      scope.Call("OnEvent", *behaviour).OnEvent(event);
  }
}

void Stage::Enqueue(Handle<> target, Handle<> sender, TypeId type, std::shared_ptr<const void> value, float delay) {
  if (!(delay >= 0 && delay < 1e12f)) {
    ReportMisuse("The delay of " + std::string(type->name) + " must be a finite number of seconds, 0 or more; it was " +
                 std::to_string(delay) + ".");
  }
  detail::World& world = engine_->world;
  const std::int64_t ticks = std::max<std::int64_t>(1, std::llround(double{delay} * world.ticksPerSecond));
  const bool isUnpausable = world.IsUnpausable(target.Id());
  auto& events = isUnpausable ? world.unpausableEvents : world.events;
  const std::int64_t now = isUnpausable ? world.tick : world.WholeGameTicks();
  events.push_back({now + ticks, world.eventSerial++, target, sender, type, std::move(value)});
  std::push_heap(events.begin(), events.end(), IsDueLater);
}

void detail::DeliverDueEvents(Engine& engine, std::vector<PostedEvent>& events, std::int64_t now) {
  while (!events.empty() && events.front().dueTick <= now) {
    std::pop_heap(events.begin(), events.end(), IsDueLater);
    const PostedEvent due = std::move(events.back());
    events.pop_back();
    Access::Deliver(engine.stage, due.target, Event(due.type, due.value.get(), due.sender));
  }
}

}  // namespace butai
