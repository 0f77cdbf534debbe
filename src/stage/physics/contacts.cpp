// Finds who touches whom, and tells them of each contact's beginning, course and end.
#include <algorithm>
#include <optional>
#include <tuple>

#include "stage/engine.hpp"
#include "stage/physics/movers.hpp"
#include "stage/physics/physics.hpp"

namespace butai::detail {
namespace {

// Each pair is found by whichever of the two listens, or is too fast for the other to find.
void FindBodyTouches(const World& world, const PhysicsScratch& scratch, std::uint32_t rank,
                     std::vector<Touch>& touches) {
  const Mover& self = scratch.movers[rank];
  const Vec3 end = scratch.motions[rank].target;
  const Vec3 step = end - self.position;
  const float travel = Length(step);
  const float slow = std::min(kSlowStep * scratch.drives[rank].thickness, scratch.closing);
  if (self.layer == 0 || (!self.listens && travel <= slow)) return;

  const ObjectKey key{self.id, scratch.drives[rank].slot};
  const float radius = scratch.grid.RadiusAt(rank);
  const float reach = radius + travel + std::max(travel, scratch.closing) + kContactEnds;
  const Vec2 start = ToGround(self.position);
  scratch.grid.ForEachRun(start - reach, start + reach, [&](std::uint32_t first, std::uint32_t last) {
    for (std::uint32_t index = first; index < last; ++index) {
      const Mover& other = scratch.movers[index];
      if (index == rank || !self.Meets(other) || !(self.listens || other.listens)) continue;
      const Vec3 otherEnd = scratch.motions[index].target;
      const ObjectKey otherKey{other.id, scratch.drives[index].slot};
      const bool trigger = self.trigger || other.trigger;
      const float range = radius + scratch.grid.RadiusAt(index) + kContactEnds;
      if (LengthSquared(end - otherEnd) <= range * range) {
        const auto how = collision::Measure(ShapeAt(world, key.slot, end), ShapeAt(world, otherKey.slot, otherEnd));
        if (how.distance <= kContactEnds) NoteTouch(touches, key, otherKey, how, trigger);
      }
      if (!trigger || travel <= slow) continue;
      const auto hit = collision::Sweep(ShapeAt(world, key.slot, self.position), step - (otherEnd - other.position),
                                        ShapeAt(world, otherKey.slot, other.position));
      if (hit && hit->fraction > 0) NoteTouch(touches, key, otherKey, {0, hit->normal, hit->point}, true);
    }
  });
}

// Two colliders without bodies report only if one is a trigger, or every wall would touch the floor.
void FindFixedTouches(const ColliderIndex& index, std::vector<Touch>& touches) {
  for (const std::uint32_t at : index.FixedTriggers()) {
    const PlacedCollider& trigger = index.Fixed(at);
    const auto test = [&](std::uint32_t otherAt) {
      const PlacedCollider& other = index.Fixed(otherAt);
      if ((trigger.layer & other.meets) == 0 || (trigger.meets & other.layer) == 0 || trigger.root == other.root)
        return;
      if (!(trigger.listens || other.listens) || (other.trigger && other.object.id < trigger.object.id)) return;
      const collision::Proximity how = collision::Measure(trigger.shape, other.shape);
      if (how.distance <= kContactEnds) NoteTouch(touches, trigger.object, other.object, how, true);
    };
    index.QuerySettled(collision::Expand(trigger.bounds, 2 * kContactEnds), test);
    index.QueryLoose(collision::Expand(trigger.bounds, 2 * kContactEnds), test);
  }
}

// Leaves one touch for each pair, the closest, in the order of the pairs.
void CollectTouches(Engine& engine) {
  PhysicsScratch& scratch = *engine.physics;
  if (scratch.hasListener) {
    engine.jobs.ForEachRange(scratch.movers.size(), [&](std::size_t first, std::size_t last) {
      for (auto rank = static_cast<std::uint32_t>(first); rank < last; ++rank) {
        FindBodyTouches(engine.world, scratch, rank, scratch.notes[first / platform::JobSystem::kChunkSize].touches);
      }
    });
  }
  std::vector<Touch>& touches = scratch.touches;
  for (const ChunkNotes& notes : scratch.notes)
    touches.insert(touches.end(), notes.touches.begin(), notes.touches.end());
  FindFixedTouches(engine.colliders, touches);
  std::uint32_t sequence = 0;
  for (Touch& touch : touches) touch.sequence = sequence++;
  std::sort(touches.begin(), touches.end(), [](const Touch& a, const Touch& b) {
    return std::tuple(a.pair.Order(), a.distance, a.sequence) < std::tuple(b.pair.Order(), b.distance, b.sequence);
  });
  const auto isSamePair = [](const Touch& a, const Touch& b) { return a.pair.Order() == b.pair.Order(); };
  touches.erase(std::unique(touches.begin(), touches.end(), isSamePair), touches.end());
}

// Brings the list of contacts up to date with this tick's touches. No hook runs, so one that throws loses nothing.
void MergeTouches(Engine& engine) {
  std::vector<OpenContact>& contacts = engine.world.contacts;
  std::vector<OpenContact>& earlier = engine.physics->earlierContacts;
  earlier.swap(contacts);
  contacts.clear();
  auto old = earlier.begin();
  for (const Touch& touch : engine.physics->touches) {
    std::optional<std::array<ListenerSet, 2>> entered;
    for (; old != earlier.end() && old->Order() <= touch.pair.Order(); ++old) {
      // A wall that turns into a trigger starts a new contact, so an Exit always says what its Enter said.
      if (old->Order() == touch.pair.Order() && !old->hasEnded && old->trigger == touch.pair.trigger) {
        entered = old->entered;
      } else {
        contacts.emplace_back(*old).hasEnded = true;
      }
    }
    if (entered) {
      contacts.push_back({touch.pair, *entered});
    } else if (touch.distance <= kContactBegins) {
      contacts.push_back({touch.pair});
    }
  }
  for (; old != earlier.end(); ++old) contacts.emplace_back(*old).hasEnded = true;
}

ObjectKey KeyOnSide(const ContactPair& pair, int side) { return side == 0 ? pair.first : pair.second; }

// Calls whichever hook is due to one listener. Its bit changes first, so that it holds even if the hook throws.
void TellListener(const World& world, OpenContact& open, int side, ListenerSet bit, StageMember& listener,
                  bool isTouching) {
  const bool hasEntered = (open.entered[side] & bit) != 0;
  if (hasEntered != isTouching) open.entered[side] ^= bit;
  const Contact contact{*world.records[KeyOnSide(open, 1 - side).slot].object, open.point,
                        side == 0 ? open.normal : -open.normal, open.trigger};
  if (isTouching && hasEntered) {
    listener.OnCollisionStay(contact);
  } else if (isTouching) {
    listener.OnCollisionEnter(contact);
  } else if (hasEntered) {
    listener.OnCollisionExit(contact);
  }
}

// Both sides hear of it even if the first destroys either, so it doesn't matter which is the older.
void TellBoth(Engine& engine, OpenContact& open) {
  const HookScope scope(engine);
  const World& world = engine.world;
  for (int side = 0; side < 2; ++side) {
    const Slot slot = KeyOnSide(open, side).slot;
    const Layout& layout = *world.records[slot].layout;
    ListenerSet bit = 1;
    if ((layout.objectType->hooks & kContactHooks) != 0) {
      TellListener(world, open, side, bit, *world.records[slot].object, !open.hasEnded);
    }
    for (const StoredType* type : layout.listeners) {
      Behaviour& behaviour = *FindBehaviour(world, slot, *type);
      bit <<= 1;
      TellListener(world, open, side, bit, behaviour, !open.hasEnded && behaviour.enabled);
    }
  }
}

// False if the hook of an earlier contact has destroyed it or switched it off.
bool IsStillSolid(const World& world, ObjectKey key) {
  const Collider* collider = world.Pool<Collider>().Find(key.slot);
  return collider != nullptr && collider->enabled && world.IsActive(key.slot);
}

void DropEnded(World& world) {
  std::erase_if(world.contacts,
                [](const OpenContact& open) { return open.hasEnded && (open.entered[0] | open.entered[1]) == 0; });
}

// Calls visit(contact, side, bit) for each contact of a behaviour's object.
template <class Visit>
void ForEachContactOf(World& world, ObjectKey object, const StoredType& type, const Visit& visit) {
  const std::vector<const StoredType*>& listeners = world.records[object.slot].layout->listeners;
  const auto place = std::find(listeners.begin(), listeners.end(), &type);
  if (place == listeners.end()) return;
  const ListenerSet bit = ListenerSet{2} << (place - listeners.begin());
  for (OpenContact& open : world.contacts) {
    if (open.first == object || open.second == object) visit(open, open.first == object ? 0 : 1, bit);
  }
}

}  // namespace

void ReportContacts(Engine& engine) {
  CollectTouches(engine);
  MergeTouches(engine);
  World& world = engine.world;
  for (OpenContact& open : world.contacts) {
    open.hasEnded = open.hasEnded || !IsStillSolid(world, open.first) || !IsStillSolid(world, open.second);
    TellBoth(engine, open);
  }
  DropEnded(world);
}

void EndContactsOfDestroyed(Engine& engine) {
  World& world = engine.world;
  for (OpenContact& open : world.contacts) {
    if (world.Find(open.first) != nullptr && world.Find(open.second) != nullptr) continue;
    open.hasEnded = true;
    TellBoth(engine, open);
  }
  DropEnded(world);
}

void EndContactsOfBehaviour(Engine& engine, ObjectKey object, const StoredType& type) {
  World& world = engine.world;
  ForEachContactOf(world, object, type, [&](OpenContact& open, int side, ListenerSet bit) {
    TellListener(world, open, side, bit, *FindBehaviour(world, object.slot, type), false);
  });
}

void ForgetListener(Engine& engine, ObjectKey object, const StoredType& type) {
  ForEachContactOf(engine.world, object, type, [](OpenContact& open, int side, ListenerSet bit) {
    const ListenerSet below = bit - 1;
    open.entered[side] = (open.entered[side] & below) | (open.entered[side] >> 1 & ~below);
  });
}

}  // namespace butai::detail
