// An object's name, flags, tags, hierarchy and transform.
#include <algorithm>
#include <cmath>

#include "butai/core/misuse.hpp"
#include "internal.hpp"
#include "world/decision.hpp"

namespace butai {

using detail::Access;
using detail::kNoSlot;
using detail::Slot;

namespace {

Transform ToParentSpace(const Transform& parent, const Transform& inWorld) {
  const Quat inverse = Inverse(parent.rotation);
  const float inverseScale = parent.scale != 0 ? 1 / parent.scale : 1;
  return {inverse * (inWorld.position - parent.position) * inverseScale, inverse * inWorld.rotation,
          inWorld.scale * inverseScale};
}

// For changing at once. Unlike GetComponent, it gives the game no reference to keep.
Transform& EditTransform(const StageMember& member) {
  detail::Engine& engine = Access::EngineOf(member);
  engine.MarkChanged(Access::SlotOf(member));
  return engine.world.Pool<Transform>()[Access::SlotOf(member)];
}

}  // namespace

void StageMember::RefuseDetached() {
  ReportMisuse(
      "This object or behaviour is not on a stage. Use the stage from OnCreate on, not in a constructor or destructor; "
      "and write `auto&` or a Handle, since `auto` makes a copy.");
}

detail::ObjectKey detail::KeyOf(const GameObject& object) {
  return {Access::RecordOf(object).id, Access::SlotOf(object)};
}

std::string detail::LabelOf(const GameObject& object) {
  return std::string(object.Name()) + " #" + std::to_string(object.Id());
}

void detail::DetachFromParent(World& world, Slot child) {
  ObjectRecord& record = world.records[child];
  Slot* link = &world.records[record.parent].firstChild;
  while (*link != child) link = &world.records[*link].nextSibling;
  *link = std::exchange(record.nextSibling, kNoSlot);
  record.parent = kNoSlot;
}

Random& StageMember::GetRandom() { return Access::RandomOf(*Access::RecordOf(*this).object); }
Handle<> StageMember::ObjectHandle() const { return *Access::RecordOf(*this).object; }
Transform StageMember::ComputeOwnWorldTransform() const { return Access::EngineOf(*this).world.WorldTransform(slot_); }

void StageMember::SetPosition(Vec3 position) {
  const detail::World& world = Access::EngineOf(*this).world;
  const detail::ObjectRecord& record = world.records[slot_];
  if (!IsFinite(position)) {
    ReportMisuse(detail::LabelOf(*record.object) +
                 " was given a position that is not finite. Look for a division by 0.");
  }
  if (record.parent != kNoSlot) position = ToParentSpace(world.WorldTransform(record.parent), {position}).position;
  EditTransform(*this).position = position;
}

void StageMember::SetRotation(Quat rotation) {
  const detail::World& world = Access::EngineOf(*this).world;
  const float squared = LengthSquared(Vec3(rotation.x, rotation.y, rotation.z)) + rotation.w * rotation.w;
  if (!(squared > 1e-12f && std::isfinite(squared))) {
    ReportMisuse(detail::LabelOf(*world.records[slot_].object) +
                 " was given a rotation that is zero or not finite. Use kNoRotation, Yaw or LookRotation.");
  }
  // Rounding adds up in an object that turns a little in every tick, and would distort its shape.
  if (std::abs(squared - 1) > 1e-5f) rotation /= std::sqrt(squared);
  const Slot parent = world.records[slot_].parent;
  if (parent != kNoSlot) rotation = Inverse(world.WorldTransform(parent).rotation) * rotation;
  EditTransform(*this).rotation = rotation;
}

void StageMember::Teleport(Vec3 position) {
  SetPosition(position);
  Access::EngineOf(*this).world.MarkNew(slot_);
  ++Access::RecordOf(*this).teleports;
  Access::EngineOf(*this).Notify(&detail::System::OnTeleported, slot_);
}

std::uint32_t GameObject::Id() const { return Access::RecordOf(*this).id; }

std::string_view GameObject::Name() const {
  const auto& names = Access::EngineOf(*this).world.names;
  const auto given = names.find(Id());
  return given != names.end() ? given->second : Access::RecordOf(*this).archetype->objectType->id->name;
}

void GameObject::SetName(std::string_view name) { Access::EngineOf(*this).world.names[Id()] = name; }

void GameObject::SetEnabled(bool enabled) {
  detail::Engine& engine = Access::EngineOf(*this);
  Access::RecordOf(*this).enabled = enabled;
  engine.MarkChanged(Access::SlotOf(*this));
}

bool GameObject::IsEnabled() const { return Access::RecordOf(*this).enabled; }
void GameObject::SetVisible(bool visible) { Access::RecordOf(*this).visible = visible; }
bool GameObject::IsVisible() const { return Access::RecordOf(*this).visible; }

void GameObject::SetUpdatesWhilePaused(bool updates) {
  auto& keys = Access::EngineOf(*this).world.unpausable;
  if (updates == detail::ContainsId(keys, Id())) return;
  if (updates) {
    keys.insert(detail::LowerBoundOfId(keys, Id()), detail::KeyOf(*this));
  } else {
    keys.erase(detail::LowerBoundOfId(keys, Id()));
  }
}

void GameObject::AddTag(std::string_view tag) {
  if (HasTag(tag)) return;
  auto& group = Access::EngineOf(*this).world.groups[std::string(tag)];
  group.insert(detail::LowerBoundOfId(group, Id()), detail::KeyOf(*this));
  Access::EngineOf(*this).Notify(&detail::System::OnTagChanged, Access::SlotOf(*this), tag);
}

void GameObject::RemoveTag(std::string_view tag) {
  if (!HasTag(tag)) return;
  auto& group = Access::EngineOf(*this).world.groups.find(tag)->second;
  group.erase(detail::LowerBoundOfId(group, Id()));
  Access::EngineOf(*this).Notify(&detail::System::OnTagChanged, Access::SlotOf(*this), tag);
}

bool GameObject::HasTag(std::string_view tag) const {
  const auto& groups = Access::EngineOf(*this).world.groups;
  const auto group = groups.find(tag);
  return group != groups.end() && detail::ContainsId(group->second, Id());
}

void GameObject::SetParent(Handle<> parent) {
  detail::World& world = Access::EngineOf(*this).world;
  const Slot slot = Access::SlotOf(*this);
  if (!parent.IsNull() && world.Find(parent.Key()) == nullptr) {
    Destroy();  // Children go with their parent, whichever came first.
    return;
  }
  const Slot parentSlot = parent.Key().slot;
  for (Slot above = parentSlot; above != kNoSlot; above = world.records[above].parent) {
    if (above != slot) continue;
    ReportMisuse(detail::LabelOf(*this) + " can't be a child of itself or of its own child. Free the child first.");
  }
  Transform place = world.WorldTransform(slot);
  detail::ObjectRecord& record = world.records[slot];
  if (record.parent != kNoSlot) detail::DetachFromParent(world, slot);
  if (parentSlot != kNoSlot) {
    place = ToParentSpace(world.WorldTransform(parentSlot), place);
    record.parent = parentSlot;
    record.nextSibling = std::exchange(world.records[parentSlot].firstChild, slot);
  }
  world.MarkNew(slot);
  EditTransform(*this) = place;
}

Handle<> GameObject::Parent() const {
  const Slot parent = Access::RecordOf(*this).parent;
  return parent != kNoSlot ? Handle<>(Access::EngineOf(*this).world.KeyAt(parent)) : Handle<>();
}

std::vector<Handle<>> GameObject::Children() const {
  const detail::World& world = Access::EngineOf(*this).world;
  std::vector<Handle<>> children;
  for (Slot child = Access::RecordOf(*this).firstChild; child != kNoSlot; child = world.records[child].nextSibling) {
    if (!world.records[child].destroyed) children.emplace_back(world.KeyAt(child));
  }
  std::reverse(children.begin(), children.end());
  return children;
}

}  // namespace butai
