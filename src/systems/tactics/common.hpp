// What the tactics share. Each keeps its state in a plain component that it adds when it is first used.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "butai/tactics/target.hpp"
#include "navigation/agent_ground.hpp"
#include "world/engine.hpp"

namespace butai::tactics {

using Tick = std::int64_t;
inline constexpr Tick kLongAgo = -(Tick{1} << 40);

inline GameObject& ObjectOf(const StageMember& member) { return *detail::Access::RecordOf(member).object; }
// It stands still during a pause.
inline Tick NowOf(const StageMember& member) { return detail::Access::EngineOf(member).world.WholeGameTicks(); }
inline Tick TicksIn(const StageMember& member, float seconds) {
  constexpr float kMaxSeconds = 1e9f;
  return std::llround(double{std::min(seconds, kMaxSeconds)} * detail::Access::EngineOf(member).world.ticksPerSecond);
}
// Null unless it is alive and switched on.
inline GameObject* FindActive(const StageMember& member, Handle<> handle) {
  GameObject* object = member.Find(handle);
  return object != nullptr && detail::Access::EngineOf(member).world.IsActive(handle.Key().slot) ? object : nullptr;
}

template <class T>
T& StateOn(GameObject& object) {
  T* state = object.FindComponent<T>();
  return state != nullptr ? *state : object.AddComponent(T{});
}

inline bool IsSet(const Target& target) { return target.point || !target.object.IsNull(); }
// Its centre. Empty if it is not set, or is an object that is gone or switched off.
inline std::optional<Vec3> PositionOf(const StageMember& member, const Target& target) {
  const GameObject* object = FindActive(member, target.object);
  return object != nullptr ? object->Position() : target.point;
}

// Members that stand closer than this push each other.
inline float LeastSpacingOf(const GameObject& member) { return 2.4f * navigation::SizeOf(member).radius; }

inline Vec2 DirectionOf(float heading) { return {Sin(heading), Cos(heading)}; }

// Reports misuse unless `holds`. `rule` is a whole sentence.
inline void Require(bool holds, const char* rule) {
  if (!holds) [[unlikely]]
    ReportMisuse(rule);
}

// Those that have called a tactic for one target lately. A Member has an `object` and a `lastAsked`.
template <class Member>
class Roster {
 public:
  // Adds it if it is new. Objects update in order of id, so it is most often next after the last one.
  Member& MemberFor(Handle<> object) {
    if (next_ >= members.size() || members[next_].object != object) {
      auto at = std::ranges::lower_bound(members, object.Id(), {}, [](const Member& m) { return m.object.Id(); });
      if (at == members.end() || at->object != object) at = members.insert(at, Member{object});
      next_ = static_cast<std::size_t>(at - members.begin());
    }
    return members[next_++];
  }
  [[nodiscard]] const Member* Find(Handle<> object) const {
    const auto at = std::ranges::lower_bound(members, object.Id(), {}, [](const Member& m) { return m.object.Id(); });
    return at != members.end() && at->object == object ? &*at : nullptr;
  }
  // Drops those that are gone, switched off, or have not asked for that long. Returns whether there were any.
  bool DropAbsent(const GameObject& target, float seconds) {
    const detail::World& world = detail::Access::EngineOf(target).world;
    const Tick oldest = world.WholeGameTicks() - TicksIn(target, seconds);
    return std::erase_if(members, [&](const Member& m) {
             return m.lastAsked < oldest || world.Find(m.object.Key()) == nullptr ||
                    !world.IsActive(m.object.Key().slot);
           }) > 0;
  }

  std::vector<Member> members;  // By id.

 private:
  std::size_t next_ = 0;  // No result depends on it.
};

}  // namespace butai::tactics
