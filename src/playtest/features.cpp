#include "features.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "butai/nav/grid.hpp"
#include "butai/stage/agent.hpp"
#include "butai/stage/body.hpp"
#include "butai/stage/camera.hpp"
#include "butai/stage/collider.hpp"
#include "butai/stage/fixed_box.hpp"
#include "world/decision.hpp"
#include "world/engine.hpp"
#include "world/hasher.hpp"

namespace butai::playtest {
namespace {

using detail::HashCombine;

constexpr float kPlaceSide = 2;
constexpr std::int64_t kMaxSceneSeconds = 1200;
constexpr float kTouchRange = 0.8f;
constexpr std::int64_t kLargestExactCount = 8;

// So that features of different sorts don't meet.
enum Sort : std::uint8_t { Gone, Present, Touched, Status, Stuck, Age, Paused, PlaceWithCount, PlaceWithKinds };

std::int64_t BucketOfCount(std::int64_t value) {
  const std::uint64_t size = value < 0 ? 0 - static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value);
  if (size <= kLargestExactCount) return value;
  return (value < 0 ? -1 : 1) * (kLargestExactCount + static_cast<std::int64_t>(std::bit_width(size)));
}

// By sign, and above 1 by powers of two.
std::int64_t BucketOfAmount(double value) {
  if (!std::isfinite(value) || value == 0) return 0;
  return (value < 0 ? -1 : 1) * (2 + std::clamp(std::ilogb(value), -1, 40));
}

std::uint64_t HashOfPlace(Vec3 place) {
  const nav::Cell cell = nav::CellAt(ToGround(place) / kPlaceSide);
  const int floor = nav::CellAt({place.y / kPlaceSide, 0}).x;
  return HashCombine(HashCombine(HashCombine(0, cell.x), cell.y), floor);
}

// Part of the level, and not something that moves about in it.
bool IsFixture(const GameObject& object, const Monitor& monitor) {
  const detail::World& world = detail::Access::EngineOf(object).world;
  return world.Pool<Body>().Find(world.RootOf(detail::Access::SlotOf(object))) == nullptr &&
         object.Id() <= monitor.LastBuiltId();
}

// Each lever is a thing of its own, but all guards are alike.
std::uint64_t OwnerOf(const GameObject& object, std::uint64_t name, bool isFixture, const Monitor& monitor) {
  return isFixture ? HashCombine(name, object.Id() - monitor.FirstBuiltId()) : name;
}

}  // namespace

bool IsInteractive(const GameObject& object) {
  const auto* collider = object.FindComponent<Collider>();
  const detail::Archetype& archetype = *detail::Access::RecordOf(object).archetype;
  if (collider != nullptr)
    return collider->trigger || (archetype.hooks & ~detail::kDrawHook) != 0 || object.FindComponent<Body>() != nullptr;
  // Managers and menus stay where they were made.
  return archetype.hooks != 0 && object.Position() != Vec3() && object.As<CameraRig>() == nullptr;
}

class FeatureReader::FieldReader final : public Fields {
 public:
  FieldReader(FeatureReader& reader, std::uint64_t owner, bool isLasting)
      : reader_(reader), owner_(owner), isLasting_(isLasting) {}

 private:
  void Take(std::string_view name, const Value& value) override {
    const auto* flag = std::get_if<bool>(&value);
    const auto* count = std::get_if<std::int64_t>(&value);
    std::int64_t bucket = flag != nullptr ? std::int64_t{*flag} : count != nullptr ? BucketOfCount(*count) : 0;
    if (const auto* amount = std::get_if<float>(&value)) {
      bucket = BucketOfAmount(*amount);
    } else if (const auto* precise = std::get_if<double>(&value)) {
      bucket = BucketOfAmount(*precise);
    } else if (const auto* words = std::get_if<std::string_view>(&value)) {
      bucket = static_cast<std::int64_t>(HashOfText(WithoutNumbers(*words)));
    } else if (const auto* handle = std::get_if<Handle<>>(&value)) {
      bucket = handle->IsNull() ? 0 : 1;
    } else if (flag == nullptr && count == nullptr) {
      return;
    }
    const std::uint64_t fact = HashCombine(HashCombine(owner_, HashOfText(name)), bucket);
    reader_.AddFact(fact);
    if (!isLasting_ || (flag == nullptr && count == nullptr)) return;
    reader_.lastingFacts_.push_back(fact);
    reader_.progress_.count += static_cast<int>(std::clamp<std::int64_t>(bucket, 0, kLargestExactCount));
    if (flag != nullptr && *flag) reader_.names_.push_back(HashOfText(name));
  }

  FeatureReader& reader_;
  std::uint64_t owner_;
  bool isLasting_;
};

void FeatureReader::AddFact(std::uint64_t fact) {
  const Feature feature = HashCombine(scene_, fact);
  // A horde says the same thing over and over.
  constexpr std::size_t kRecent = 8;
  for (std::size_t back = 1; back <= std::min(kRecent, sightings_.size()); ++back) {
    if (sightings_[sightings_.size() - back].feature == feature) return;
  }
  sightings_.push_back({feature, tick_, true});
}

void FeatureReader::ReadObject(const GameObject& object, std::uint64_t name, const Monitor& monitor,
                               const GameObject* player) {
  const detail::World& world = detail::Access::EngineOf(object).world;
  const detail::Slot slot = detail::Access::SlotOf(object);
  const bool isFixture = IsFixture(object, monitor);
  const std::uint64_t owner = OwnerOf(object, name, isFixture, monitor);
  FieldReader fields(*this, owner, isFixture || &object == player);
  if (player != nullptr && Length(ToGround(object.Position() - player->Position())) < kTouchRange &&
      IsInteractive(object))
    AddFact(HashCombine(owner, Touched));
  object.Describe(fields);
  for (const detail::StoredType* type : world.records[slot].archetype->behaviours) {
    const Behaviour& behaviour = *world.FindBehaviour(slot, *type);
    behaviour.Describe(fields);
    if (const auto decision = detail::DecisionView::Of(behaviour)) {
      const std::uint64_t fact = HashCombine(owner, HashOfText(decision->Path()));
      AddFact(fact);
      if (isFixture) lastingFacts_.push_back(fact);
    }
  }
  if (const Agent* agent = world.Pool<Agent>().Find(slot)) {
    AddFact(HashCombine(HashCombine(name, Status), static_cast<std::uint64_t>(agent->GetStatus())));
    if (const float seconds = monitor.SecondsStuck(object); seconds > 0)
      AddFact(HashCombine(HashCombine(name, Stuck), static_cast<std::uint64_t>(seconds / 2)));
  }
}

void FeatureReader::Read(const Stage& stage, const Monitor& monitor, const GameObject* player) {
  const detail::World& world = detail::Access::EngineOf(stage).world;
  scene_ = HashOfText(stage.SceneName());
  tick_ = stage.TickCount();
  progress_ = {};
  sightings_.clear();
  lastingFacts_.clear();
  names_.clear();

  std::uint32_t nextBuiltId = monitor.FirstBuiltId();
  const auto noteGoneBefore = [&](std::uint32_t id) {
    for (; nextBuiltId < std::min(id, monitor.LastBuiltId() + 1); ++nextBuiltId, ++progress_.count)
      AddFact(HashCombine(Gone, nextBuiltId - monitor.FirstBuiltId()));
  };
  std::string_view lastText;
  std::uint64_t name = 0;
  for (const detail::ObjectKey key : world.order) {
    const Collider* collider = world.Pool<Collider>().Find(key.slot);
    if (!world.IsActive(key.slot)) continue;
    const GameObject& object = *world.records[key.slot].object;
    if (const std::string_view text = object.Name(); std::exchange(lastText, text) != text) {
      name = HashOfText(WithoutNumbers(text));
      AddFact(HashCombine(Present, name));
    }
    if (collider == nullptr || collider->enabled) {
      noteGoneBefore(key.id);
      nextBuiltId = key.id + 1;
      if (key.id <= monitor.LastBuiltId() && (names_.empty() || names_.back() != name)) names_.push_back(name);
    }
    // Most objects are walls, which have nothing more to say.
    const detail::Archetype& archetype = *world.records[key.slot].archetype;
    if (archetype.objectType->id == TypeIdOf<FixedBox>() && archetype.behaviours.empty()) continue;
    if (object.As<CameraRig>() == nullptr) ReadObject(object, name, monitor, player);
  }
  noteGoneBefore(monitor.LastBuiltId() + 1);
  for (const detail::DataValue& data : world.data) {
    // One that nobody has changed may or may not have been asked for.
    if (data.Type().describe == nullptr || data.HashDelta() == 0) continue;
    FieldReader fields(*this, HashOfText(data.Type().id->name), true);
    data.Type().describe(data.Value(), fields);
  }
  // Each is near enough to the last for one episode, so the bot gets to what comes only with time.
  const std::int64_t seconds = std::min(monitor.SceneTick(stage) / world.ticksPerSecond, kMaxSceneSeconds);
  sightings_.push_back({HashCombine(HashCombine(scene_, Age), seconds / 4), tick_, seconds % 32 < 4 || seconds < 64});
  if (stage.IsPaused()) return AddFact(Paused);

  std::ranges::sort(names_);
  names_.erase(std::ranges::unique(names_).begin(), names_.end());
  for (const std::uint64_t kind : names_) progress_.kinds = HashCombine(progress_.kinds, kind);
  for (const std::uint64_t fact : lastingFacts_)
    sightings_.push_back({HashCombine(HashCombine(scene_, fact), progress_.count), tick_});
  if (player == nullptr) return;
  for (const Feature feature : FeaturesOfPlace(player->Position())) sightings_.push_back({feature, tick_});
}

Feature FeatureReader::FeatureOfTouch(const GameObject& object, const Monitor& monitor) const {
  const std::uint64_t name = HashOfText(WithoutNumbers(object.Name()));
  return HashCombine(scene_, HashCombine(OwnerOf(object, name, IsFixture(object, monitor), monitor), Touched));
}

std::array<Feature, 2> FeatureReader::FeaturesOfPlace(Vec3 place) const {
  const std::uint64_t hash = HashCombine(scene_, HashOfPlace(place));
  return {HashCombine(HashCombine(hash, PlaceWithCount), progress_.count),
          HashCombine(HashCombine(hash, PlaceWithKinds), progress_.kinds)};
}

}  // namespace butai::playtest
