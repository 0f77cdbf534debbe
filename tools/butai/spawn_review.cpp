#include "spawn_review.hpp"

#include <algorithm>
#include <vector>

#include "level_review.hpp"

namespace butai::tool {
namespace {

struct Spawn {
  std::size_t object = 0;
  Vec3 feet{};
  bool isPlayer = false;
};

// One way is enough: an enemy on a ledge may drop to the player, who can't climb up to it.
bool CanMeet(const WalkableSurface& walkable, const Spawn& a, const Spawn& b) {
  return walkable.surface.IsReachable(a.feet, b.feet, walkable.agent) ||
         walkable.surface.IsReachable(b.feet, a.feet, walkable.agent);
}

// The player, or else the first of the largest group that can all reach each other.
Spawn MainSpawn(const WalkableSurface& walkable, const std::vector<Spawn>& spawns) {
  if (const auto player = std::ranges::find_if(spawns, &Spawn::isPlayer); player != spawns.end()) return *player;
  struct Group {
    Spawn first;
    std::size_t size = 0;
  };
  std::vector<Group> groups;
  for (const Spawn& spawn : spawns) {
    auto group = std::ranges::find_if(groups, [&](const Group& other) {
      return walkable.surface.IsReachable(spawn.feet, other.first.feet, walkable.agent) &&
             walkable.surface.IsReachable(other.first.feet, spawn.feet, walkable.agent);
    });
    if (group == groups.end()) group = groups.insert(group, {spawn});
    ++group->size;
  }
  return std::ranges::max(groups, {}, &Group::size).first;
}

}  // namespace

SpawnProblems FindSpawnProblems(const level::Level& level, const WalkableSurface& walkable) {
  // A game may build floors from empty nodes, and the surface lacks those.
  const auto isFloor = [](const level::Object& object) { return RoleOf(object.kind) == Role::Floor; };
  if (!walkable.whyEmpty.empty() || std::ranges::any_of(level.objects, isFloor)) return {};

  SpawnProblems problems;
  std::vector<Spawn> spawns;
  for (std::size_t i = 0; i < level.objects.size(); ++i) {
    const Role role = RoleOf(level.objects[i].kind);
    if (role != Role::Player && role != Role::Character) continue;
    if (const auto feet = walkable.surface.FindNearestFree(level.objects[i].position, walkable.agent)) {
      spawns.push_back({i, *feet, role == Role::Player});
    } else {
      problems[i] = " is off the walkable surface: there is no place within 1 m where it can stand";
    }
  }
  if (spawns.empty()) return problems;
  const Spawn main = MainSpawn(walkable, spawns);
  for (const Spawn& spawn : spawns) {
    if (CanMeet(walkable, spawn, main)) continue;
    problems[spawn.object] = std::string(" can't be reached from ") + (main.isPlayer ? "the player" : "the others") +
                             ": it is cut off, unless --step, --drop or --jump opens a way";
  }
  return problems;
}

}  // namespace butai::tool
