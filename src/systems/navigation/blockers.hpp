// The colliders that maps are baked from.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "butai/stage/cell_area.hpp"
#include "butai/stage/game_object.hpp"

namespace butai::detail {

class Engine;

/// The object's collider of either kind in the world, if it is switched on.
std::optional<Blocker> BlockerOf(const GameObject& object);
/// Reports misuse unless the object has a collider of either kind.
void RequireCollider(const GameObject& object, const char* purpose);

/// The solid colliders on these layers that no Body moves, by their objects' ids. `excluded` must be sorted.
std::vector<OwnedBlocker> StaticBlockers(Engine& engine, Layers layers, std::span<const std::uint32_t> excluded);

collision::Aabb BoundsOf(const Blocker& blocker);
std::optional<collision::Hit> Raycast(Vec3 from, Vec3 to, const Blocker& blocker);

}  // namespace butai::detail
