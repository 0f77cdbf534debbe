// Finds who touches whom, and tells them of each contact's beginning, course and end.
#include <algorithm>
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
    engine.workers.ForEachRange(scratch.movers.size(), [&](std::size_t first, std::size_t last) {
      for (auto rank = static_cast<std::uint32_t>(first); rank < last; ++rank) {
        FindBodyTouches(engine.world, scratch, rank, scratch.notes[first / Workers::kChunk].touches);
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

// Both sides hear of it even if the first destroys either, so it doesn't matter which is the older.
void TellBoth(const World& world, const ContactPair& pair, void (StageMember::*hook)(const Contact&)) {
  const auto tell = [&](Slot self, Slot other, Vec3 normal) {
    const Contact contact{*world.records[other].object, pair.point, normal, pair.trigger};
    CallHook(world, self, kContactHooks, [&](StageMember& member) { (member.*hook)(contact); });
  };
  tell(pair.first.slot, pair.second.slot, pair.normal);
  tell(pair.second.slot, pair.first.slot, -pair.normal);
}

bool AreBothAlive(const World& world, const ContactPair& pair) {
  return world.Find(pair.first) != nullptr && world.Find(pair.second) != nullptr;
}

}  // namespace

void ReportContacts(Engine& engine) {
  CollectTouches(engine);
  World& world = engine.world;
  std::vector<ContactPair>& earlier = engine.physics->earlierContacts;
  earlier.swap(world.contacts);
  world.contacts.clear();
  auto old = earlier.begin();
  const auto endUpTo = [&](std::uint64_t order) {
    for (; old != earlier.end() && old->Order() < order; ++old) TellBoth(world, *old, &StageMember::OnCollisionExit);
  };
  for (const Touch& touch : engine.physics->touches) {
    endUpTo(touch.pair.Order());
    const bool isKnown = old != earlier.end() && old->Order() == touch.pair.Order();
    if (!AreBothAlive(world, touch.pair) || (!isKnown && touch.distance > kContactBegins)) continue;
    if (isKnown) ++old;
    world.contacts.push_back(touch.pair);
    TellBoth(world, touch.pair, isKnown ? &StageMember::OnCollisionStay : &StageMember::OnCollisionEnter);
  }
  endUpTo(~std::uint64_t{0});
}

void EndContactsOfDestroyed(Engine& engine) {
  World& world = engine.world;
  std::size_t kept = 0;
  for (std::size_t index = 0; index < world.contacts.size(); ++index) {
    const ContactPair pair = world.contacts[index];
    if (AreBothAlive(world, pair)) {
      world.contacts[kept++] = pair;
    } else {
      TellBoth(world, pair, &StageMember::OnCollisionExit);
    }
  }
  world.contacts.resize(kept);
}

}  // namespace butai::detail
