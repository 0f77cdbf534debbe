#include "monitor.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "butai/stage/agent.hpp"
#include "butai/stage/player_control.hpp"
#include "butai/stage/steering.hpp"
#include "checks/check_system.hpp"
#include "navigation/navigation.hpp"
#include "physics/placed_mesh.hpp"
#include "physics/shapes.hpp"
#include "text/strings.hpp"
#include "world/engine.hpp"

namespace butai::playtest {
namespace {

constexpr int kTicksBetweenSamples = 8;
// The two costly checks are made in every so many samples.
constexpr int kSamplesBetweenScans = 4;
// A game's own test for a pit is seldom this far below everything.
constexpr float kFallDepth = 3;
constexpr float kSecondsInWall = 1;
// On top of the 3 s that it takes to say Stuck.
constexpr float kSecondsStuck = 8;
// An agent that is this near the player may just be blocked by it.
constexpr float kPlayerBlockRange = 3;
// No player can press as fast, and no decision is meant to last as short a time.
constexpr float kQuickChangeSeconds = 0.055f;
constexpr int kQuickChangesToFlap = 12;

float LongestQuickChange(const Stage& stage) { return std::max(kQuickChangeSeconds, 1.5f * stage.TickLength()); }

std::string TextOf(Vec3 place) {
  std::array<char, 160> text{};
  std::snprintf(text.data(), text.size(), "(%.1f, %.1f, %.1f)", place.x, place.y, place.z);
  return text.data();
}

bool IsAllowed(Fault fault, const GameObject& object) {
  return detail::SystemOf<detail::CheckSystem>(object).IsAllowed(fault, object);
}

// Finds the first field that is not finite.
class FiniteCheck final : public Fields {
 public:
  // Plain components use infinity for a mass or an unknown distance.
  bool allowsInfinity = false;
  std::string field;
  bool isInfinite = false;

 private:
  void Take(std::string_view name, const Value& value) override {
    std::visit([&](const auto& held) { Test(name, held); }, value);
  }
  template <class T>
  void Test(std::string_view name, const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      if (std::isfinite(value) || !field.empty() || (allowsInfinity && std::isinf(value))) return;
      field = name;
      isInfinite = std::isinf(value);
    } else if constexpr (requires { T::length(); }) {
      for (int axis = 0; axis < T::length(); ++axis) Test(name, value[axis]);
    }
  }
};

Incident NotFinite(const Stage& stage, const GameObject* object, std::string_view owner, const FiniteCheck& check) {
  const std::string field = text::Quote(check.field);
  return MakeIncident(Fault::NotFinite, stage, object, std::string(owner) + " " + field,
                      "The value " + field + " of " +
                          (object != nullptr ? detail::LabelOf(*object) : std::string(owner)) +
                          (check.isInfinite ? " is infinite" : " is not a number (NaN)") +
                          ". Look for a division by 0, or the square root of a negative number.");
}

}  // namespace

Incident MakeIncident(Fault kind, const Stage& stage, const GameObject* object, std::string cause,
                      std::string message) {
  Incident incident{kind, std::move(cause), std::move(message), std::string(stage.SceneName())};
  incident.tick = stage.TickCount();
  if (object == nullptr) return incident;
  incident.object = object->Name();
  incident.objectId = object->Id();
  if (IsFinite(object->Position())) incident.place = object->Position();
  return incident;
}

std::string WithoutNumbers(std::string_view text) {
  std::string plain;
  for (const char c : text) {
    const bool isInNumber = text::IsDigit(c) || c == '#' || c == '-' || c == '.';
    if (!isInNumber || !plain.ends_with('#')) plain += isInNumber ? '#' : c;
  }
  return plain;
}

// One look at all the characters.
class Monitor::Sample {
 public:
  Sample(Monitor& monitor, const Stage& stage, const GameObject* player, std::vector<Incident>& incidents)
      : monitor_(monitor), stage_(stage), player_(player), incidents_(incidents) {}

  void Run(bool scans) {
    monitor_.tracks_.resize(world_.records.size());
    const auto look = [&](const GameObject& object) {
      const Vec3 position = object.Position();
      if (!IsFinite(position)) return;
      Track& track = monitor_.tracks_[detail::Access::SlotOf(object)];
      if (track.id != object.Id()) track = {object.Id(), position, position};
      CheckFall(object, track);
      if (scans) CheckWall(object, track);
      CheckProgress(object, track);
      track.position = position;
    };
    if (player_ != nullptr) look(*player_);
    for (const detail::Slot slot : engine_.SlotsWith<Body>()) {
      const GameObject& object = *world_.records[slot].object;
      const bool isCharacter = world_.Pool<Agent>().Find(slot) != nullptr ||
                               world_.Pool<PlayerControl>().Find(slot) != nullptr ||
                               world_.Pool<Steering>().Find(slot) != nullptr;
      if (isCharacter && &object != player_ && world_.IsActive(slot)) look(object);
    }
  }

 private:
  // Of the solid colliders that don't fall. Infinite if there is none, and so no level to fall out of.
  float BottomOfLevel() {
    if (bottom_) return *bottom_;
    bottom_ = std::numeric_limits<float>::infinity();
    for (const detail::Slot slot : engine_.SlotsWith<Collider>()) {
      const Collider& collider = world_.Pool<Collider>()[slot];
      const Body* body = world_.Pool<Body>().Find(world_.RootOf(slot));
      const auto shape = detail::WorldShapeOf(world_, slot);
      if (shape && !collider.trigger && (body == nullptr || detail::IsKinematic(*body, collider)))
        bottom_ = std::min(*bottom_, collision::Bounds(*shape).low.y);
    }
    for (const detail::Slot slot : engine_.SlotsWith<MeshCollider>()) {
      if (const auto mesh = detail::WorldMeshOf(world_, slot)) bottom_ = std::min(*bottom_, mesh->Bounds().low.y);
    }
    return *bottom_;
  }

  void CheckFall(const GameObject& object, Track& track) {
    const Body* body = object.FindComponent<Body>();
    const Vec3 position = object.Position();
    if (body == nullptr) return;
    if (body->IsGrounded()) {
      track.dropPoint = position;
      track.ground = body->Ground();
      track.isFallAllowed = track.hasFallenOut = false;
      return;
    }
    if (position.y >= track.dropPoint.y) track.dropPoint = {position.x, track.dropPoint.y, position.z};
    const auto& checks = engine_.Get<detail::CheckSystem>();
    track.isFallAllowed = track.isFallAllowed || checks.IsAllowedAlong(Fault::Fell, track.position, position);
    if (track.hasFallenOut || !(body->gravity > 0) || body->velocity.y >= 0 ||
        position.y > track.dropPoint.y - kFallDepth || !std::isfinite(BottomOfLevel()) ||
        position.y > BottomOfLevel() - kFallDepth)
      return;
    track.hasFallenOut = true;
    if (track.isFallAllowed || IsAllowed(Fault::Fell, object)) return;
    const GameObject* ground = stage_.Find(track.ground);
    const std::string from = ground != nullptr ? ", from " + detail::LabelOf(*ground) : "";
    Incident& incident = incidents_.emplace_back(
        MakeIncident(Fault::Fell, stage_, &object, std::string(stage_.SceneName()),
                     detail::LabelOf(object) + " fell out of the level at " + TextOf(track.dropPoint) + from +
                         ". Look there for a gap in the floor, or a wall that is missing or too low. If the fall is "
                         "meant, say so with playtest::Allow."));
    incident.place = track.dropPoint;
    // A mesh has no sides: it may be the whole level, with many holes.
    if (const auto shape = ground != nullptr ? ground->WorldShape() : std::nullopt) {
      const Vec3 offset = Inverse(shape->rotation) * (track.dropPoint - shape->center);
      const int axis = std::abs(offset.x) - shape->halfSize.x > std::abs(offset.z) - shape->halfSize.z ? 0 : 2;
      incident.edge = 4 * (ground->Id() - monitor_.firstBuiltId_ + 1) + axis + (offset[axis] > 0 ? 1 : 0);
    }
  }

  void CheckWall(const GameObject& object, Track& track) {
    const std::optional<collision::Shape> shape = object.WorldShape();
    const GameObject* wall = nullptr;
    if (const auto* own = object.FindComponent<Collider>(); shape && !own->trigger) {
      const float least = std::min({own->size.x, own->size.y, own->size.z}) * object.GetComponent<Transform>().scale;
      const float coreRadius = least / 8;
      if (!(coreRadius > 0) || !std::isfinite(coreRadius)) return;
      stage_.ForEachOverlap(collision::Shape::Sphere(shape->center, coreRadius),
                            {.layers = own->meets, .ignore = object, .bodies = false}, [&](const GameObject& other) {
                              const auto* collider = other.FindComponent<Collider>();
                              const Layers meets =
                                  collider ? collider->meets : other.GetComponent<MeshCollider>().meets;
                              if (wall == nullptr && (meets & own->layer) != 0) wall = &other;
                            });
    }
    const float before = track.secondsInWall;
    track.secondsInWall = wall != nullptr ? before + seconds_ * kSamplesBetweenScans : 0;
    if (before >= kSecondsInWall || track.secondsInWall < kSecondsInWall || IsAllowed(Fault::InWall, object)) return;
    incidents_.push_back(MakeIncident(
        Fault::InWall, stage_, &object, WithoutNumbers(std::string(object.Name()) + " in " + std::string(wall->Name())),
        detail::LabelOf(object) + " stays inside " + detail::LabelOf(*wall) + ", at " + TextOf(object.Position()) +
            ". Look for code that puts it there, or for something that closes on it."));
  }

  // Only the head of a queue can be at fault.
  [[nodiscard]] bool IsInQueue(const GameObject& object, const Agent& agent) const {
    if (detail::IsQueuedAtLink(agent)) return true;
    const std::optional<collision::Shape> shape = object.WorldShape();
    if (!shape) return false;
    const float reach = 3 * (shape->radius + Length(ToGround(shape->halfSize)));
    bool isBehind = false;
    stage_.ForEachOverlap(
        collision::Shape::Sphere(shape->center, reach), {.ignore = object}, [&](const GameObject& neighbour) {
          const auto* other = neighbour.FindComponent<Agent>();
          isBehind =
              isBehind ||
              (other != nullptr && other->internal.steerTarget.goalKey == agent.internal.steerTarget.goalKey &&
               (other->RemainingDistance() < agent.RemainingDistance() || other->GetStatus() == NavStatus::Arrived));
        });
    return isBehind;
  }

  void CheckProgress(const GameObject& object, Track& track) {
    const auto* agent = object.FindComponent<Agent>();
    const bool isStuck = agent != nullptr && agent->GetStatus() == NavStatus::Stuck &&
                         (player_ == nullptr || player_ == &object ||
                          Distance(player_->Position(), object.Position()) > kPlayerBlockRange) &&
                         !IsInQueue(object, *agent);
    const float before = std::exchange(track.secondsStuck, isStuck ? track.secondsStuck + seconds_ : 0);
    if (before >= kSecondsStuck || track.secondsStuck < kSecondsStuck || IsAllowed(Fault::Stuck, object)) return;
    incidents_.push_back(MakeIncident(
        Fault::Stuck, stage_, &object, std::string(stage_.SceneName()) + " " + WithoutNumbers(object.Name()),
        detail::LabelOf(object) + " stays stuck at " + TextOf(object.Position()) + ": " +
            std::string(agent->GetReason()) + ". Look for something in its way that its map doesn't know of."));
  }

  Monitor& monitor_;
  const Stage& stage_;
  const GameObject* player_;
  std::vector<Incident>& incidents_;
  detail::Engine& engine_ = detail::Access::EngineOf(stage_);
  const detail::World& world_ = engine_.world;
  float seconds_ = stage_.TickLength() * kTicksBetweenSamples;
  std::optional<float> bottom_;
};

void Monitor::AfterTick(const Stage& stage, const GameObject* player, std::vector<Incident>& incidents) {
  const detail::World& world = detail::Access::EngineOf(stage).world;
  if (std::exchange(sceneSerial_, world.sceneSerial) != world.sceneSerial) {
    sceneStart_ = stage.TickCount();
    firstBuiltId_ = world.order.empty() ? world.lastId + 1 : world.order.front().id;
    lastBuiltId_ = world.lastId;
    tracks_.clear();
    quickChanges_.clear();
  }
  const std::int64_t tick = SceneTick(stage);
  if (tick % kTicksBetweenSamples != 0) return;
  const bool scans = tick / kTicksBetweenSamples % kSamplesBetweenScans == 0;
  if (scans) FindNonFinite(stage, incidents);
  if (!stage.IsPaused()) Sample(*this, stage, player, incidents).Run(scans);
  std::erase_if(quickChanges_,
                [&](const auto& entry) { return entry.second.lastTick < stage.TickCount() - world.ticksPerSecond; });
}

void Monitor::FindNonFinite(const Stage& stage, std::vector<Incident>& incidents) {
  const detail::World& world = detail::Access::EngineOf(stage).world;
  FiniteCheck check;
  for (const detail::ObjectKey key : world.order) {
    const GameObject* object = world.Find(key);
    if (object == nullptr) continue;
    check.allowsInfinity = false;
    object->Describe(check);
    check.Add("position", world.Pool<Transform>()[key.slot].position);
    for (const detail::StoredType* type : world.records[key.slot].archetype->components) {
      check.allowsInfinity = type->asMember == nullptr;
      if (type->describe != nullptr) type->describe(world.pools[type->index].At(key.slot), check);
    }
    // One such value soon spreads to others, so only the first counts.
    if (!check.field.empty() && !IsAllowed(Fault::NotFinite, *object))
      return incidents.push_back(NotFinite(stage, object, WithoutNumbers(object->Name()), check));
    check.field.clear();
  }
  // A best time often starts as infinity.
  check.allowsInfinity = true;
  if (detail::SystemOf<detail::CheckSystem>(stage).IsAllowedInScene(Fault::NotFinite)) return;
  for (const detail::DataValue& data : world.data) {
    if (data.Type().describe != nullptr) data.Type().describe(data.Value(), check);
    if (!check.field.empty()) return incidents.push_back(NotFinite(stage, nullptr, data.Type().id->name, check));
  }
}

bool Monitor::CountQuickChange(const GameObject& owner, const void* source, int region) {
  const Stage& stage = owner.GetStage();
  QuickChanges& run = quickChanges_[{owner.Id(), source, region}];
  if (static_cast<float>(stage.TickCount() - run.lastTick) * stage.TickLength() > LongestQuickChange(stage))
    run.count = 0;
  run.lastTick = stage.TickCount();
  return ++run.count == kQuickChangesToFlap && !IsAllowed(Fault::Flapping, owner);
}

// A task that ends by itself is as quick as the game has asked for.
void Monitor::OnNodeChange(const GameObject& owner, const bt::Tree& tree, const bt::Change& change,
                           std::vector<Incident>& incidents) {
  const bt::NodeInfo& node = tree.Nodes()[change.node];
  const bool isDecision = change.cause == bt::Cause::Condition || change.cause == bt::Cause::Score;
  if (change.result != bt::Result::Aborted || !isDecision || node.end != change.node + 1) return;
  int branch = change.node;
  const auto isParallel = [&](int at) {
    return tree.Nodes()[at].kind == bt::NodeKind::Parallel || tree.Nodes()[at].kind == bt::NodeKind::Race;
  };
  while (branch != 0 && !isParallel(tree.Nodes()[branch].parent)) branch = tree.Nodes()[branch].parent;
  if (!CountQuickChange(owner, &tree, branch)) return;
  incidents.push_back(MakeIncident(Fault::Flapping, owner.GetStage(), &owner, WithoutNumbers(owner.Name()) + " tree",
                                   detail::LabelOf(owner) + " keeps aborting its tasks, many times a second: " +
                                       text::Quote(node.path) + " was aborted because " + tree.Explain(change) +
                                       ". Leave a margin between the condition for starting and that for going on."));
}

void Monitor::OnMachineChange(const GameObject& owner, const fsm::Machine& machine, const fsm::Change& change,
                              std::vector<Incident>& incidents) {
  const Stage& stage = owner.GetStage();
  const fsm::Chart& chart = machine.GetChart();
  // A timer or an event is as quick as the game has asked for.
  const bool isDecision = change.cause == fsm::Cause::Guard || change.cause == fsm::Cause::Request;
  if (!isDecision || change.from == change.to || change.from == fsm::kNoState ||
      machine.TimeIn(change.from) > LongestQuickChange(stage) || !CountQuickChange(owner, &chart, 0))
    return;
  const std::string from = text::Quote(chart.States()[change.from].path);
  const std::string to = text::Quote(chart.States()[change.to].path);
  incidents.push_back(MakeIncident(
      Fault::Flapping, stage, &owner, WithoutNumbers(owner.Name()) + std::min(from, to) + std::max(from, to),
      detail::LabelOf(owner) + " keeps changing between the states " + from + " and " + to +
          ", many times a second. Leave a margin between the condition for going and that for coming back."));
}

const Monitor::Track* Monitor::FindTrack(const GameObject& object) const {
  const detail::Slot slot = detail::Access::SlotOf(object);
  return slot < tracks_.size() && tracks_[slot].id == object.Id() ? &tracks_[slot] : nullptr;
}

float Monitor::SecondsStuck(const GameObject& object) const {
  const Track* track = FindTrack(object);
  return track != nullptr ? track->secondsStuck : 0;
}

bool Monitor::HasFallenOut(const GameObject& object) const {
  const Track* track = FindTrack(object);
  return track != nullptr && track->hasFallenOut;
}

}  // namespace butai::playtest
