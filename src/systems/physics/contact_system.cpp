#include "physics/contact_system.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "butai/core/misuse.hpp"
#include "overlays.hpp"
#include "physics/physics_system.hpp"
#include "scratch.hpp"
#include "world/hooks.hpp"

namespace butai::detail {
namespace {

// A mesh's wall has no thickness, so bodies that lean on its two sides are no distance apart.
bool IsThroughWall(const BroadPhase& broadPhase, const BodyProxy& self, Slot other,
                   const collision::Proximity& proximity) {
  const Vec3 reach = proximity.normal * (kContactExitDistance + kContactEnterDistance);
  const ColliderFilter filter{self.slot, self.layer, self.meets, true};
  return broadPhase.HasMeshes() &&
         broadPhase.IsBlocked(filter, proximity.point + reach, proximity.point - reach, other);
}

// Each pair is found by whichever of the two listens, or is too fast for the other to find.
void FindBodyContacts(const World& world, const PhysicsScratch& scratch, std::uint32_t rank,
                      std::vector<FoundContact>& foundContacts) {
  const BodyProxy& self = scratch.AtRank(rank);
  const Vec3 step = self.target - self.position;
  const float travel = Length(step);
  const ObjectKey key{self.id, self.slot};
  const float radius = scratch.grid.RadiusAt(rank);
  const float reach = radius + travel + std::max(travel, scratch.closingDistance) + kContactExitDistance;
  const Vec2 start = ToGround(self.position);
  scratch.grid.ForEachRun(start - reach, start + reach, [&](std::uint32_t first, std::uint32_t last) {
    for (std::uint32_t at = first; at < last; ++at) {
      const BodyProxy& other = scratch.AtRank(at);
      if (at == rank || !self.CollidesWith(other) || !(self.Is(BodyProxy::Listens) || other.Is(BodyProxy::Listens)))
        continue;
      const ObjectKey otherKey{other.id, other.slot};
      const bool trigger = !self.IsSolid() || !other.IsSolid();
      const float range = radius + scratch.grid.RadiusAt(at) + kContactExitDistance;
      if (LengthSquared(self.target - other.target) <= range * range) {
        const auto proximity = collision::Measure(BodyShapeAt(world, self.slot, self.target),
                                                  BodyShapeAt(world, other.slot, other.target));
        if (proximity.distance <= kContactExitDistance &&
            (trigger || !IsThroughWall(scratch.broadPhase, self, other.slot, proximity)))
          AddFoundContact(foundContacts, key, otherKey, proximity, trigger);
      }
      if (!trigger || travel <= SlowTravel(scratch, self)) continue;
      const auto hit =
          collision::Sweep(BodyShapeAt(world, self.slot, self.position), step - (other.target - other.position),
                           BodyShapeAt(world, other.slot, other.position));
      if (hit && hit->fraction > 0) AddFoundContact(foundContacts, key, otherKey, {0, hit->normal, hit->point}, true);
    }
  });
}

// Two colliders without bodies report only if one is a trigger, or every wall would touch the floor.
void FindStaticContacts(const BroadPhase& broadPhase, std::vector<FoundContact>& foundContacts) {
  for (const std::uint32_t at : broadPhase.Triggers()) {
    const StaticCollider& trigger = broadPhase.At(at);
    const auto test = [&](std::uint32_t otherAt) {
      const StaticCollider& other = broadPhase.At(otherAt);
      if ((trigger.layer & other.meets) == 0 || (trigger.meets & other.layer) == 0 || trigger.root == other.root)
        return;
      if (!(trigger.listens || other.listens) || (other.trigger && other.object.id < trigger.object.id)) return;
      const std::optional<collision::Proximity> proximity =
          other.mesh != nullptr ? other.Mesh().Measure(trigger.shape, kContactExitDistance)
                                : collision::Measure(trigger.shape, other.shape);
      if (proximity && proximity->distance <= kContactExitDistance)
        AddFoundContact(foundContacts, trigger.object, other.object, *proximity, true);
    };
    broadPhase.QueryStable(collision::Expand(trigger.bounds, 2 * kContactExitDistance), test);
    broadPhase.QueryRecent(collision::Expand(trigger.bounds, 2 * kContactExitDistance), test);
  }
}

// Leaves one contact for each pair, the closest, in the order of the pairs.
void CollectContacts(Engine& engine, PhysicsScratch& scratch) {
  if (scratch.hasListener) {
    engine.jobs.ForEachRange(scratch.grid.size(), [&](std::size_t first, std::size_t last) {
      for (auto rank = static_cast<std::uint32_t>(first); rank < last; ++rank) {
        if (scratch.seeksContacts[scratch.grid.IndexAt(rank)] == 0) continue;
        FindBodyContacts(engine.world, scratch, rank,
                         scratch.chunks[first / platform::JobSystem::kChunkSize].foundContacts);
      }
    });
  }
  std::vector<FoundContact>& foundContacts = scratch.foundContacts;
  for (const ChunkData& chunk : scratch.chunks)
    foundContacts.insert(foundContacts.end(), chunk.foundContacts.begin(), chunk.foundContacts.end());
  FindStaticContacts(scratch.broadPhase, foundContacts);
  std::uint32_t sequence = 0;
  for (FoundContact& found : foundContacts) found.sequence = sequence++;
  std::sort(foundContacts.begin(), foundContacts.end(), [](const FoundContact& a, const FoundContact& b) {
    return std::tuple(a.pair.Order(), a.distance, a.sequence) < std::tuple(b.pair.Order(), b.distance, b.sequence);
  });
  const auto isSamePair = [](const FoundContact& a, const FoundContact& b) { return a.pair.Order() == b.pair.Order(); };
  foundContacts.erase(std::unique(foundContacts.begin(), foundContacts.end(), isSamePair), foundContacts.end());
}

// Brings the list of contacts up to date with those found in this tick. No hook runs, so one that throws loses nothing.
void MergeContacts(const std::vector<OpenContact>& previous, const std::vector<FoundContact>& foundContacts,
                   std::vector<OpenContact>& contacts) {
  contacts.clear();
  auto old = previous.begin();
  for (const FoundContact& found : foundContacts) {
    std::optional<std::array<ListenerSet, 2>> entered;
    for (; old != previous.end() && old->Order() <= found.pair.Order(); ++old) {
      // A wall that turns into a trigger starts a new contact, so an Exit always says what its Enter said.
      if (old->Order() == found.pair.Order() && !old->hasEnded && old->trigger == found.pair.trigger) {
        entered = old->entered;
      } else {
        contacts.emplace_back(*old).hasEnded = true;
      }
    }
    if (entered) {
      contacts.push_back({found.pair, *entered});
    } else if (found.distance <= kContactEnterDistance) {
      contacts.push_back({found.pair});
    }
  }
  for (; old != previous.end(); ++old) contacts.emplace_back(*old).hasEnded = true;
}

ObjectKey KeyOnSide(const ContactPair& pair, int side) { return side == 0 ? pair.first : pair.second; }

// Calls whichever hook is due to one listener. Its bit changes first, so that it holds even if the hook throws.
void CallListener(HookScope& scope, const World& world, OpenContact& open, int side, ListenerSet bit,
                  StageMember& listener, bool isTouching) {
  const bool hasEntered = (open.entered[side] & bit) != 0;
  if (hasEntered != isTouching) open.entered[side] ^= bit;
  const Contact contact{*world.records[KeyOnSide(open, 1 - side).slot].object, open.point,
                        side == 0 ? open.normal : -open.normal, open.trigger};
  if (isTouching && hasEntered) {
    scope.Call("OnCollisionStay", listener).OnCollisionStay(contact);
  } else if (isTouching) {
    scope.Call("OnCollisionEnter", listener).OnCollisionEnter(contact);
  } else if (hasEntered) {
    scope.Call("OnCollisionExit", listener).OnCollisionExit(contact);
  }
}

// Both sides are called even if the first destroys either, so it doesn't matter which is the older.
void CallBothSides(Engine& engine, OpenContact& open) {
  HookScope scope(engine);
  const World& world = engine.world;
  for (int side = 0; side < 2; ++side) {
    const Slot slot = KeyOnSide(open, side).slot;
    const Archetype& archetype = *world.records[slot].archetype;
    ListenerSet bit = 1;
    if ((archetype.objectType->hooks & kContactHooks) != 0) {
      CallListener(scope, world, open, side, bit, *world.records[slot].object, !open.hasEnded);
    }
    for (const StoredType* type : archetype.behaviours) {
      if ((type->hooks & kContactHooks) == 0) continue;
      Behaviour& behaviour = *world.FindBehaviour(slot, *type);
      bit <<= 1;
      CallListener(scope, world, open, side, bit, behaviour, !open.hasEnded && behaviour.enabled);
    }
  }
}

// False if the hook of an earlier contact has destroyed it or disabled it.
bool IsStillEnabled(const World& world, ObjectKey key) {
  const Collider* collider = world.Pool<Collider>().Find(key.slot);
  return collider != nullptr ? collider->enabled && world.IsActive(key.slot) : WorldMeshOf(world, key.slot).has_value();
}

void DropEnded(std::vector<OpenContact>& contacts) {
  std::erase_if(contacts,
                [](const OpenContact& open) { return open.hasEnded && (open.entered[0] | open.entered[1]) == 0; });
}

bool IsListener(const StoredType* type) { return (type->hooks & kContactHooks) != 0; }

// The behaviour's place among those of its object that have collision hooks.
std::size_t ListenerIndex(const World& world, Slot slot, const StoredType& type) {
  const std::vector<const StoredType*>& types = world.records[slot].archetype->behaviours;
  return std::count_if(types.begin(), std::find(types.begin(), types.end(), &type), IsListener);
}

// Calls visit(contact, side, bit) for each contact of a behaviour's object, if the behaviour is a listener.
template <class Visit>
void ForEachContactOf(const World& world, std::vector<OpenContact>& contacts, ObjectKey object, const StoredType& type,
                      const Visit& visit) {
  if (!IsListener(&type)) return;
  const ListenerSet bit = ListenerSet{2} << ListenerIndex(world, object.slot, type);
  for (OpenContact& open : contacts) {
    if (open.first == object || open.second == object) visit(open, open.first == object ? 0 : 1, bit);
  }
}

}  // namespace

void ContactSystem::Step() {
  Engine& engine = GetEngine();
  PhysicsScratch& scratch = engine.Get<PhysicsSystem>().Scratch();
  std::vector<OpenContact>& contacts = GetState().contacts;
  CollectContacts(engine, scratch);
  previous_.swap(contacts);
  MergeContacts(previous_, scratch.foundContacts, contacts);
  for (OpenContact& open : contacts) {
    open.hasEnded =
        open.hasEnded || !IsStillEnabled(engine.world, open.first) || !IsStillEnabled(engine.world, open.second);
    CallBothSides(engine, open);
  }
  DropEnded(contacts);
}

void ContactSystem::OnComponentAdded(Slot slot, const StoredType& type) {
  const World& world = GetEngine().world;
  if (IsListener(&type) && ListenerIndex(world, slot, type) == kMaxListeners) {
    ReportMisuse(LabelOf(*world.records[slot].object) + " has too many behaviours with collision hooks. Merge some.");
  }
}

// Calls each OnCollisionExit that the behaviour still has to get.
void ContactSystem::OnBehaviourRemoved(ObjectKey object, const StoredType& type) {
  const World& world = GetEngine().world;
  HookScope scope(GetEngine());
  ForEachContactOf(world, GetState().contacts, object, type, [&](OpenContact& open, int side, ListenerSet bit) {
    CallListener(scope, world, open, side, bit, *world.FindBehaviour(object.slot, type), false);
  });
}

// Closes the gap that a behaviour leaves in its object's listener sets.
void ContactSystem::OnComponentErased(ObjectKey object, const StoredType& type) {
  ForEachContactOf(GetEngine().world, GetState().contacts, object, type,
                   [](OpenContact& open, int side, ListenerSet bit) {
                     const ListenerSet below = bit - 1;
                     open.entered[side] = (open.entered[side] & below) | (open.entered[side] >> 1 & ~below);
                   });
}

// Calls OnCollisionExit on both sides of each contact of a destroyed object.
void ContactSystem::OnObjectsDestroyed() {
  const World& world = GetEngine().world;
  for (OpenContact& open : GetState().contacts) {
    if (world.Find(open.first) != nullptr && world.Find(open.second) != nullptr) continue;
    open.hasEnded = true;
    CallBothSides(GetEngine(), open);
  }
  DropEnded(GetState().contacts);
}

std::vector<Overlay> ContactSystem::Overlays() const { return {{"Contacts", ForEachObject<DrawContacts>}}; }

void ContactSystem::Describe(Fields& fields) const {
  for (const OpenContact& open : GetState().contacts) {
    fields.Add("first", Handle<>(open.first));
    fields.Add("second", Handle<>(open.second));
    fields.Add("trigger", open.trigger);
  }
}

}  // namespace butai::detail
