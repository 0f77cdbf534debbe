#include "blockers.hpp"

#include <algorithm>

#include "butai/core/misuse.hpp"
#include "physics/placed_mesh.hpp"
#include "physics/shapes.hpp"
#include "world/engine.hpp"

namespace butai::detail {
namespace {

std::optional<Blocker> BlockerAt(const World& world, Slot slot) {
  if (const auto shape = WorldShapeOf(world, slot)) return *shape;
  const std::optional<PlacedMesh> placed = WorldMeshOf(world, slot);
  if (!placed) return std::nullopt;
  return BlockingMesh{world.Pool<MeshCollider>()[slot].mesh, placed->place};
}

}  // namespace

std::optional<Blocker> BlockerOf(const GameObject& object) {
  return BlockerAt(Access::EngineOf(object).world, KeyOf(object).slot);
}

void RequireCollider(const GameObject& object, const char* purpose) {
  if (object.FindComponent<Collider>() != nullptr || object.FindComponent<MeshCollider>() != nullptr) return;
  ReportMisuse(LabelOf(object) + " can't be " + purpose +
               " without a Collider or a MeshCollider. Add one to it first.");
}

std::vector<OwnedBlocker> StaticBlockers(Engine& engine, Layers layers, std::span<const std::uint32_t> excluded) {
  const World& world = engine.world;
  std::vector<OwnedBlocker> blockers;
  const auto add = [&](Slot slot, Layers layer) {
    const std::uint32_t id = world.records[slot].id;
    if ((layer & layers) == 0 || world.Pool<Body>().Find(world.RootOf(slot)) != nullptr ||
        std::ranges::binary_search(excluded, id))
      return;
    if (auto blocker = BlockerAt(world, slot)) blockers.push_back({id, *std::move(blocker)});
  };
  for (const Slot slot : engine.SlotsWith<Collider>()) {
    if (const Collider& collider = world.Pool<Collider>()[slot]; !collider.trigger) add(slot, collider.layer);
  }
  for (const Slot slot : engine.SlotsWith<MeshCollider>()) add(slot, world.Pool<MeshCollider>()[slot].layer);
  std::ranges::sort(blockers, {}, &OwnedBlocker::id);
  return blockers;
}

collision::Aabb BoundsOf(const Blocker& blocker) {
  const auto* mesh = std::get_if<BlockingMesh>(&blocker);
  return mesh != nullptr ? PlacedMesh{mesh->mesh.get(), mesh->place}.Bounds()
                         : collision::Bounds(std::get<collision::Shape>(blocker));
}

std::optional<collision::Hit> Raycast(Vec3 from, Vec3 to, const Blocker& blocker) {
  const auto* mesh = std::get_if<BlockingMesh>(&blocker);
  return mesh != nullptr ? PlacedMesh{mesh->mesh.get(), mesh->place}.Raycast(from, to)
                         : collision::Raycast(from, to, std::get<collision::Shape>(blocker));
}

}  // namespace butai::detail
