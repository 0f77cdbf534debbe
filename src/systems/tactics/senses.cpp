#include "butai/tactics/senses.hpp"

#include <array>
#include <span>

#include "common.hpp"
#include "groups/group_system.hpp"
#include "perception/sight_cone.hpp"

namespace butai::tactics {
namespace {

constexpr std::size_t kMaxKnown = 8;
// These two keep the cost of one owner from growing with a crowd.
constexpr std::size_t kMaxLookedAt = kMaxKnown - 1;  // There is always room for them, beside its target.
constexpr std::size_t kMaxTold = 32;
constexpr float kNewsInterval = 1;
constexpr float kMaxVanishingStep = 2;  // A longer one is a teleport, which it can't follow.
constexpr Tick kMaxTicksBetweenLooks = 1'000'000;

// The nearest few of those that are offered, the nearest first. Of two as near, the older.
template <std::size_t Count>
class NearestObjects {
 public:
  struct Entry {
    float squared = 0;
    detail::ObjectKey key;
  };

  explicit NearestObjects(float range) : limit_(range * range) {}

  // The squared distance within which one may still be among them.
  [[nodiscard]] float Limit() const { return limit_; }
  [[nodiscard]] std::span<const Entry> Entries() const { return std::span(entries_).first(count_); }
  void Offer(detail::ObjectKey key, float squared) {
    std::size_t at = count_;
    for (; at > 0 && std::pair(squared, key.id) < std::pair(entries_[at - 1].squared, entries_[at - 1].key.id); --at) {
    }
    if (at > 0 && entries_[at - 1].key == key) return;  // It has two of the tags.
    std::copy_backward(entries_.begin() + at, entries_.begin() + count_, entries_.begin() + count_ + 1);
    entries_[at] = {squared, key};
    count_ = std::min(count_ + 1, Count);
    if (count_ == Count) limit_ = entries_[Count - 1].squared;
  }

 private:
  std::array<Entry, Count + 1> entries_;
  std::size_t count_ = 0;
  float limit_;
};

float RangeOf(const Perception& eyes) { return std::max(eyes.options.sightRange, eyes.options.closeRange); }

int TicksBetweenLooks(const Perception& eyes) {
  return static_cast<int>(std::clamp<Tick>(TicksIn(eyes, eyes.options.lookInterval), 1, kMaxTicksBetweenLooks));
}

}  // namespace

void Senses::OnCreate() {
  Require(options.noticeTime >= 0 && options.forgetTime > 0 && options.newsRange >= 0,
          "Senses need a noticeTime and a newsRange of 0 or more, and a forgetTime above 0.");
  Require(options.noiseAwareness >= 0 && options.noiseAwareness <= 1, "The noiseAwareness of Senses is from 0 to 1.");
  if (!options.allyTag.empty()) Owner().AddTag(options.allyTag);
  if (FindComponent<Perception>() == nullptr) AddComponent(Perception({}, options.perception));
  ticksToLook_ = Random(Owner().Id(), 1).Int(1, TicksBetweenLooks(GetComponent<Perception>()));
}

bool Senses::IsEnemy(const GameObject& other) const {
  return &other != &Owner() &&
         std::ranges::any_of(options.enemyTags, [&](const std::string& tag) { return other.HasTag(tag); });
}

// It follows a visible target between looks, which costs no ray.
std::optional<KnownTarget> Senses::FindKnown(Handle<> target) const {
  const auto stored = std::ranges::find(known_, target, &KnownTarget::object);
  const GameObject* object = enabled && stored != known_.end() ? FindActive(*this, target) : nullptr;
  if (object == nullptr) return std::nullopt;
  KnownTarget known = *stored;
  known.clue =
      known.isVisible ? Clue{object->Position()} : Clue{known.clue.position, known.clue.age + secondsSinceReview_};
  return known;
}

std::vector<KnownTarget> Senses::Known() const {
  std::vector<KnownTarget> all;
  for (const KnownTarget& stored : known_) {
    if (const std::optional<KnownTarget> known = FindKnown(stored.object)) all.push_back(*known);
  }
  return all;
}

std::optional<KnownTarget> Senses::FindSuspect() const {
  std::optional<KnownTarget> suspect;
  for (const KnownTarget& stored : known_) {
    if (const auto known = !suspect || stored.awareness > suspect->awareness ? FindKnown(stored.object) : std::nullopt)
      suspect = known;
  }
  return suspect;
}

void Senses::Notice(Handle<> target) {
  if (const GameObject* object = Find(target); object != nullptr && object != &Owner())
    Learn(target, object->Position(), ClueSource::Told, 1);
}

// Null if it has no room. It then lets go of the one out of sight that it is least aware of, for the next time.
KnownTarget* Senses::Learn(Handle<> target, Vec3 place, ClueSource source, float awareness) {
  auto known = std::ranges::find(known_, target, &KnownTarget::object);
  if (known == known_.end() && known_.size() >= kMaxKnown) {
    KnownTarget& least =
        *std::ranges::min_element(known_, {}, [](const KnownTarget& k) { return std::pair(k.isVisible, k.awareness); });
    if (!least.isVisible && (source == ClueSource::Seen || least.awareness < awareness)) least.awareness = 0;
    return nullptr;
  }
  if (known == known_.end())
    known = known_.insert(known, {.object = target, .hasEnemyTag = source != ClueSource::Told || IsEnemy(Get(target))});
  hasNews_ = hasNews_ || (awareness == 1 && !known->isAware);
  known->awareness = std::max(known->awareness, awareness);
  if (!known->isVisible) {
    known->clue = {place, -secondsSinceReview_};
    known->source = source;
  }
  return &*known;
}

// Only the nearest in the cone count as visible, and so does its own target.
void Senses::Look(const Perception& eyes) {
  const detail::World& world = detail::Access::EngineOf(*this).world;
  const detail::Slot self = detail::Access::SlotOf(*this);
  const Vec3 eye = Position() + kUp * eyes.options.eyeHeight;
  const detail::SightCone cone(eyes);
  NearestObjects<kMaxLookedAt> nearest(RangeOf(eyes));
  for (const std::string& tag : options.enemyTags) {
    detail::SystemOf<detail::GroupSystem>(*this).SearchKeys(
        tag, eye, nearest.Limit(), [&](detail::ObjectKey key, float squared) {
          if (key.slot != self && world.IsActive(key.slot) && cone.Contains(world.WorldPosition(key.slot)))
            nearest.Offer(key, squared);
          return nearest.Limit();
        });
  }
  for (KnownTarget& known : known_) {
    const bool isNearest =
        std::ranges::count(nearest.Entries(), known.object.Key(), &NearestObjects<kMaxLookedAt>::Entry::key) > 0;
    const GameObject* object = Find(known.object);
    known.hasEnemyTag = known.hasEnemyTag || isNearest;
    if (!isNearest && known.hasEnemyTag && object != nullptr && !IsEnemy(*object)) {
      known = {.object = known.object, .isAware = known.isAware};  // The review then forgets it.
      continue;
    }
    if (!isNearest && known.object != target_) object = nullptr;
    const bool wasVisible = std::exchange(known.isVisible, object != nullptr && eyes.CanSeeObject(*object));
    // As with a Perception, the trail ends just round the corner.
    if (const GameObject* vanished = wasVisible && !known.isVisible ? Find(known.object) : nullptr;
        vanished != nullptr && Distance(vanished->Position(), known.clue.position) < kMaxVanishingStep)
      known.clue = {vanished->Position(), -secondsSinceReview_};
  }
  for (const auto& entry : nearest.Entries()) {
    const Handle<> other(entry.key);
    if (std::ranges::count(known_, other, &KnownTarget::object) > 0 || !eyes.CanSeeObject(Get(other))) continue;
    if (KnownTarget* known = Learn(other, {}, ClueSource::Seen, 0)) known->isVisible = true;
  }
}

void Senses::UpdateAwareness(KnownTarget& known, float range, float seconds) const {
  constexpr float kLeastShareOfTime = 0.2f;
  if (!known.isVisible) {
    known.clue.age += seconds;
    // What has just come by ear or as news must first count as full.
    if (known.isAware || known.awareness < 1)
      known.awareness = std::max(0.0f, known.awareness - seconds / options.forgetTime);
    return;
  }
  known.clue = {detail::Access::EngineOf(*this).world.WorldPosition(known.object.Key().slot)};
  known.source = ClueSource::Seen;
  const float share =
      range > 0 ? std::clamp(Distance(known.clue.position, Position()) / range, kLeastShareOfTime, 1.0f) : 1;
  const float needed = options.noticeTime * share;
  known.awareness = needed > seconds ? std::min(1.0f, known.awareness + seconds / needed) : 1;
}

void Senses::ChooseTarget() {
  constexpr float kLoyalty = 0.7f;  // Another must be within this share of the distance.
  const KnownTarget* best = nullptr;
  const auto rankOf = [&, here = Position()](const KnownTarget& known) {
    return std::pair(!known.isVisible, Distance(known.clue.position, here) * (known.object == target_ ? kLoyalty : 1));
  };
  for (const KnownTarget& known : known_) {
    if (known.isAware && (best == nullptr || rankOf(known) < rankOf(*best))) best = &known;
  }
  target_ = best != nullptr ? best->object : Handle<>();
  if (best != nullptr && best->isVisible && secondsToNews_ == 0) TellAllies(Get(target_));
}

// Nobody passes on what it was only told, or two allies would keep each other aware for ever.
void Senses::TellAllies(const GameObject& target) {
  secondsToNews_ = kNewsInterval;
  if (options.allyTag.empty() || !(options.newsRange > 0)) return;
  const detail::World& world = detail::Access::EngineOf(*this).world;
  NearestObjects<kMaxTold + 1> allies(options.newsRange);
  detail::SystemOf<detail::GroupSystem>(*this).SearchKeys(options.allyTag, Position(), allies.Limit(),
                                                          [&](detail::ObjectKey key, float squared) {
                                                            allies.Offer(key, squared);
                                                            return allies.Limit();
                                                          });
  const Handle<> handle = target;
  for (const auto& [squared, key] : allies.Entries()) {
    Senses* ally = world.Pool<Senses>().Find(key.slot);
    if (ally == nullptr || ally == this || key == handle.Key() || !ally->enabled || !world.IsActive(key.slot)) continue;
    if (ally->options.enemyTags != options.enemyTags && !ally->IsEnemy(target)) continue;
    ally->Learn(handle, target.Position(), ClueSource::Told, 1);
    // One close by with the same target would only say the same.
    if (ally->target_ == handle && 4 * squared < allies.Limit()) ally->secondsToNews_ = 1.5f * kNewsInterval;
  }
}

// Brings all that it knows up to now.
void Senses::Review(const Perception& eyes) {
  const float seconds = std::exchange(secondsSinceReview_, 0.0f);
  secondsToNews_ = std::max(0.0f, secondsToNews_ - seconds);
  hasNews_ = false;
  // The events wait until its own state is settled, since their handlers may ask it.
  std::array<Handle<>, kMaxKnown> noticed;
  std::array<Handle<>, kMaxKnown> lost;
  for (std::size_t at = 0; at < known_.size(); ++at) {
    KnownTarget& known = known_[at];
    const bool isThere = FindActive(*this, known.object) != nullptr;
    if (isThere) UpdateAwareness(known, RangeOf(eyes), seconds);
    if (!isThere || (!known.isVisible && known.awareness == 0)) {
      if (known.isAware) lost[at] = known.object;
      known.object = {};
    } else if (known.awareness == 1 && !std::exchange(known.isAware, true)) {
      noticed[at] = known.object;
    }
  }
  std::erase_if(known_, [](const KnownTarget& known) { return known.object.IsNull(); });
  ChooseTarget();
  for (std::size_t at = 0; at < kMaxKnown; ++at) {
    if (!lost[at].IsNull()) Send(Owner(), Forgot{lost[at]});
    if (!noticed[at].IsNull()) Send(Owner(), Noticed{noticed[at]});
  }
}

void Senses::OnUpdate(float dt) {
  secondsSinceReview_ += dt;
  if (--ticksToLook_ > 0 && !hasNews_) return;
  const auto& eyes = std::as_const(*this).GetComponent<Perception>();
  if (ticksToLook_ <= 0) {
    ticksToLook_ = TicksBetweenLooks(eyes);
    Look(eyes);
  }
  Review(eyes);
}

void Senses::OnEvent(const Event& event) {
  const auto* noise = event.As<Noise>();
  const GameObject* maker = noise != nullptr ? Find(event.Sender()) : nullptr;
  if (maker != nullptr && options.noiseAwareness > 0 && IsEnemy(*maker))
    Learn(*maker, noise->about.value_or(maker->Position()), ClueSource::Heard, options.noiseAwareness);
}

void Senses::Describe(Fields& fields) const {
  const std::optional<KnownTarget> suspect = FindSuspect();
  fields.Add("target", target_);
  fields.Add("awareness", suspect ? suspect->awareness : 0.0f);
  if (!fields.WantsAllState()) return;
  fields.Add("ticksToLook", ticksToLook_);
  fields.Add("clocks", Vec2(secondsSinceReview_, secondsToNews_));
  fields.Add("hasNews", hasNews_);
  fields.Add("team", options.allyTag);
  for (const std::string& tag : options.enemyTags) fields.Add("enemies", tag);
  fields.Add("times", Vec2(options.noticeTime, options.forgetTime));
  fields.Add("noiseAwareness", options.noiseAwareness);
  fields.Add("newsRange", options.newsRange);
  for (const KnownTarget& known : known_) {
    fields.Add("known", known.object);
    fields.Add("knownState", Vec2(known.awareness, known.clue.age));
    fields.Add("knownByTag", known.hasEnemyTag);
    fields.Add("knownAt", known.clue.position);
    fields.Add("knownBy", static_cast<int>(known.source) * 4 + (known.isAware ? 2 : 0) + (known.isVisible ? 1 : 0));
  }
}

}  // namespace butai::tactics
