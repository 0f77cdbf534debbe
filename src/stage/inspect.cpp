#include "stage/inspect.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "butai/stage/agent.hpp"
#include "butai/stage/body.hpp"
#include "stage/engine.hpp"

namespace butai {
namespace detail {
namespace {

class Hasher final : public Fields {
 public:
  void Mix(std::uint64_t word) {
    hash_ = (hash_ ^ word) * 0x9E3779B97F4A7C15 + 1;
    hash_ ^= hash_ >> 29;
  }
  [[nodiscard]] std::uint64_t Result() const { return hash_; }

 private:
  void Take(std::string_view /*name*/, const Value& value) override {
    std::visit([this](const auto& held) { Fold(held); }, value);
  }

  // Machines differ in the bits of a NaN, and compilers may differ in the sign of a zero.
  static std::uint64_t Bits(float value) { return std::isnan(value) ? 1 : std::bit_cast<std::uint32_t>(value + 0.0f); }
  void Fold(bool value) { Mix(value ? 1 : 0); }
  void Fold(std::int64_t value) { Mix(static_cast<std::uint64_t>(value)); }
  void Fold(float value) { Mix(Bits(value)); }
  void Fold(double value) { Mix(std::isnan(value) ? 1 : std::bit_cast<std::uint64_t>(value + 0.0)); }
  void Fold(Vec2 value) { Mix(Bits(value.x) << 32 | Bits(value.y)); }
  void Fold(Handle<> value) { Mix(value.Id()); }
  void Fold(Vec3 value) {
    Fold(Vec2(value.x, value.y));
    Fold(value.z);
  }
  void Fold(Quat value) {
    Fold(Vec2(value.x, value.y));
    Fold(Vec2(value.z, value.w));
  }
  void Fold(std::string_view text) {
    std::uint64_t word = text.size();
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (at % 7 == 6) Mix(std::exchange(word, 0));
      word = word << 8 | static_cast<unsigned char>(text[at]);
    }
    Mix(word);
  }

  std::uint64_t hash_ = 0;
};

std::uint64_t HashAt(const World& world, Slot slot) {
  const Record& record = world.records[slot];
  Hasher hasher;
  hasher.Mix(std::uint64_t{record.id} << 32 | (record.parent != kNoSlot ? world.records[record.parent].id : 0));
  hasher.Mix((record.enabled ? 1U : 0U) | (record.visible ? 2U : 0U) | (record.destroyed ? 4U : 0U));
  hasher.Mix(Access::RandomOf(*record.object).State());
  record.object->Describe(hasher);
  for (const StoredType* type : record.layout->components) {
    if (type->describe != nullptr) type->describe(world.pools[type->index].At(slot), hasher);
  }
  for (const StoredType* type : record.layout->behaviours) {
    const Behaviour& behaviour = *FindBehaviour(world, slot, *type);
    hasher.Mix(behaviour.enabled ? 1 : 0);
    if (const fsm::Machine* machine = behaviour.ShownMachine()) {
      for (const std::uint64_t word : machine->Words()) hasher.Mix(word);
    }
  }
  return hasher.Result();
}

}  // namespace

std::vector<ComponentView> ComponentsOf(const GameObject& object) {
  const World& world = Access::EngineOf(object).world;
  const Slot slot = Access::SlotOf(object);
  std::vector<ComponentView> views;
  for (const StoredType* type : world.records[slot].layout->components) {
    ComponentView& view = views.emplace_back();
    view.name = type->id->name == "MachineComponent" ? "StateMachine" : type->id->name;
    view.type = type;
    view.value = world.pools[type->index].At(slot);
    view.isEngines = type->id == TypeIdOf<Transform>() || type->id == TypeIdOf<Body>() ||
                     type->id == TypeIdOf<Collider>() || type->id == TypeIdOf<Agent>();
    if (type->asMember != nullptr) view.machine = FindBehaviour(world, slot, *type)->ShownMachine();
  }
  return views;
}

std::uint64_t Datum::Hash() const {
  Hasher hasher;
  hasher.Add("type", type_->id->name);
  if (type_->describe != nullptr) type_->describe(value_, hasher);
  return hasher.Result();
}

std::vector<ComponentView> DataOf(const Stage& stage) {
  std::vector<ComponentView> views;
  for (const Datum& datum : Access::EngineOf(stage).world.data) {
    if (datum.Change() != 0) views.push_back({datum.Type().id->name, &datum.Type(), datum.Value()});
  }
  std::sort(views.begin(), views.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
  return views;
}

bool HasOwnPause(const Stage& stage) { return !Access::EngineOf(stage).world.unpausable.empty(); }

std::uint64_t HashOf(const GameObject& object) {
  return HashAt(Access::EngineOf(object).world, Access::SlotOf(object));
}

}  // namespace detail

std::uint64_t Stage::Hash() const {
  const detail::World& world = engine_->world;
  detail::Hasher hasher;
  hasher.Add("tick", world.tick);
  hasher.Add("scene", world.scene);
  hasher.Add("eye", world.camera.eye);
  hasher.Add("target", world.camera.target);
  hasher.Mix(world.lastId);
  hasher.Mix(world.random.State());
  hasher.Mix(world.navigation.Hash());
  for (const detail::ObjectKey key : world.order) hasher.Mix(detail::HashAt(world, key.slot));
  for (const detail::ContactPair& pair : world.contacts) hasher.Mix(pair.Order());
  for (const auto& group : world.groups) hasher.Mix(group.second.size());
  hasher.Add("game tick", world.gameTick);
  hasher.Mix((world.isPaused ? 1U : 0U) | (world.hasQuit ? 2U : 0U));
  for (const detail::ObjectKey key : world.unpausable) hasher.Mix(key.id);
  hasher.Add("awaited", world.fade.awaited.value_or(""));
  hasher.Add("fade", world.fade.ticksLeft);
  // A sum, because each standard library arranges a heap in its own way, and data come in any order.
  std::uint64_t sum = 0;
  for (const auto* events : {&world.events, &world.unpausableEvents}) {
    for (const detail::PostedEvent& event : *events) {
      sum += Random(static_cast<std::uint64_t>(event.dueTick), event.serial << 32 | event.target.Id()).State();
    }
  }
  for (const detail::Datum& datum : world.data) sum += datum.Change();
  hasher.Mix(sum);
  return hasher.Result();
}

}  // namespace butai
