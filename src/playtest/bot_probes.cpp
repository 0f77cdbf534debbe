// The bot learns a game's controls by experiment: it plays a few ticks with and without them, and compares.
#include <algorithm>

#include "bot.hpp"
#include "butai/stage/camera.hpp"
#include "butai/stage/player_control.hpp"
#include "world/engine.hpp"
#include "world/inspect.hpp"

namespace butai::playtest {
namespace {

using Scheme = PlayerModel::Scheme;

constexpr int kControlProbeTicks = 3;
constexpr float kWalkProbeSeconds = 0.2f;
constexpr float kMinWalk = 0.02f;

// The camera is left out, or the controls that turn it would crowd out the others.
std::uint64_t HashWithoutCamera(const Stage& stage) {
  const detail::World& world = detail::Access::EngineOf(stage).world;
  detail::Hasher hasher;
  stage.ForEachObject([&](const GameObject& object) {
    if (object.As<CameraRig>() == nullptr) hasher.Mix(detail::HashOf(object));
  });
  for (const detail::ComponentView& data : detail::DataOf(stage)) data.Describe(hasher);
  for (const bool flag : {stage.IsPaused(), stage.IsChangingScene(), stage.HasQuit()}) hasher.Mix(flag ? 1 : 0);
  hasher.Mix(world.eventSerial);
  return hasher.Result();
}

}  // namespace

bool Bot::Probe(Step step) {
  if (isStopped_ || journal_.ticksPlayed + step.ticks > job_.ticks) return false;
  runner_.Restore(start_, startKey_);
  WriteToJournal(step);
  runner_.Play(step);
  TakeIncidents(&step);
  return !isStopped_;
}

std::optional<std::uint64_t> Bot::ProbeControls(const ControlSet& controls) {
  const Step step{.ticks = kControlProbeTicks, .controls = controls, .holdTicks = 2, .player = model_};
  std::optional<std::uint64_t> hash;
  if (Probe(step)) runner_.Guard([&] { hash = HashWithoutCamera(stage_); });
  if (!isStopped_) TakeIncidents(&step);
  return hash;
}

template <class Work>
void Bot::WithProbes(const Work& work) {
  if (IsDone()) return;
  runner_.Save(start_);
  startKey_ = runner_.PathKey();
  work();
  runner_.Restore(start_, startKey_);
}

// By halving, so a few among two hundred take a few dozen probes, and none takes one.
void Bot::FindEffective(const ControlSet& controls, std::uint64_t idle, bool isInPlay) {
  const std::uint64_t scene = detail::Access::EngineOf(stage_).world.sceneSerial;
  if (controls.none() || ProbeControls(controls).value_or(idle) == idle) return;
  const bool interrupts = stage_.IsPaused() || stage_.IsChangingScene() || stage_.HasQuit() ||
                          detail::Access::EngineOf(stage_).world.sceneSerial != scene;
  runner_.Restore(start_, startKey_);
  if (controls.count() > 1) {
    const ControlSet half = FirstHalf(controls);
    FindEffective(half, idle, isInPlay);
    return FindEffective(controls & ~half, idle, isInPlay);
  }
  (isInPlay && !interrupts ? result_.controls.inPlay : result_.controls.inMenus) |= controls;
  if (!interrupts) discovered_ |= controls;
}

void Bot::LearnControls() {
  discovered_.reset();
  const bool isInPlay = CanWalk();
  WithProbes([&] {
    const std::optional<std::uint64_t> idle = ProbeControls({});
    if (!idle) return;
    runner_.Restore(start_, startKey_);
    const KnownControls& known = result_.controls;
    // A control that works a menu may do something else in play, so those are tried again now and then.
    const ControlSet skipped = !isInPlay ? known.inMenus : known.inPlay | (random_.Chance(0.2f) ? 0 : known.inMenus);
    const ControlSet unknown = ActionControls() & ~skipped & ~job_.banned;
    // At random, so that a control which crashes the game is soon the only one that all the crashes share.
    const ControlSet half = ChooseHalf(unknown, random_);
    FindEffective(half, *idle, isInPlay);
    FindEffective(unknown & ~half, *idle, isInPlay);
  });
}

void Bot::LearnDirections(Handle<> player, Vec3 idle) {
  const auto directionOf = [&](Vec2 stick) {
    // A wall may be in the way on one side.
    Vec2 best{};
    for (const float sign : {1.0f, -1.0f}) {
      if (!Probe({.ticks = TicksIn(kWalkProbeSeconds), .stick = stick * sign, .player = model_})) break;
      const GameObject* moved = stage_.Find(player);
      const Vec2 way = moved != nullptr ? ToGround(moved->Position() - idle) * sign : Vec2();
      if (Length(way) > std::max(Length(best), kMinWalk)) best = way;
    }
    return Normalize(best);
  };
  const Vec2 right = directionOf({1, 0});
  const Vec2 up = directionOf({0, 1});
  runner_.Restore(start_, startKey_);
  constexpr float kSameWay = 0.9f;
  model_.isCameraRelative = Dot(right, ToGround(stage_.CameraRelative({1, 0}))) > kSameWay &&
                            Dot(up, ToGround(stage_.CameraRelative({0, 1}))) > kSameWay;
  model_.right = right;
  model_.up = up;
}

void Bot::LearnPlayer() {
  const GameObject* named = FindPlayer(stage_, {});
  if (named != nullptr && named->FindComponent<PlayerControl>() != nullptr) {
    model_ = {HashOfText(named->Name()), Scheme::Stick, true};
    return;
  }
  const Handle<> only = named != nullptr ? Handle<>(*named) : Handle<>();
  WithProbes([&] {
    if (!Probe({.ticks = TicksIn(kWalkProbeSeconds)})) return;
    std::vector<std::pair<Handle<>, Vec3>> idle;
    stage_.ForEachObject([&](const GameObject& object) {
      if (only.IsNull() ? object.As<CameraRig>() == nullptr && object.Parent().IsNull() : Handle<>(object) == only)
        idle.emplace_back(object, object.Position());
    });
    const Vec2 stick = Normalize(Vec2(random_.Chance(0.5f) ? 1 : -1, 1));
    for (const Scheme scheme : {Scheme::Stick, Scheme::Wasd, Scheme::Arrows}) {
      if (!Probe({.ticks = TicksIn(kWalkProbeSeconds), .stick = stick, .player = {.scheme = scheme}})) return;
      // Those that follow the player move less than it does.
      const auto distanceOf = [&](const std::pair<Handle<>, Vec3>& entry) {
        const GameObject* object = stage_.Find(entry.first);
        return object != nullptr && IsFinite(object->Position()) ? Length(Flatten(object->Position() - entry.second))
                                                                 : 0;
      };
      const auto moved = std::ranges::max_element(idle, {}, distanceOf);
      if (moved == idle.end() || !(distanceOf(*moved) > kMinWalk)) continue;
      model_ = {HashOfText(stage_.Get(moved->first).Name()), scheme};
      return LearnDirections(moved->first, moved->second);
    }
  });
}

}  // namespace butai::playtest
