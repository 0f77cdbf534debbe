#include "driver.hpp"

#include <algorithm>

#include "butai/stage/player_control.hpp"
#include "checks/check_system.hpp"
#include "routes.hpp"
#include "world/engine.hpp"

namespace butai::playtest {
namespace {

using Scheme = PlayerModel::Scheme;

constexpr float kArrivalDistance = 0.3f;
// The stick stays as it is while it points within about 6 degrees of the way, so that a replay has few inputs.
constexpr float kSameDirection = 0.995f;
constexpr float kMinProgress = 0.1f;
constexpr float kSecondsWithoutProgress = 0.25f;

// The keys for the nearest of eight directions.
ControlSet KeysFor(Scheme scheme, Vec2 stick) {
  static const std::array<ControlSet, 8> kKeys{SetOf({Key::A}),    SetOf({Key::D}),    SetOf({Key::S}),
                                               SetOf({Key::W}),    SetOf({Key::Left}), SetOf({Key::Right}),
                                               SetOf({Key::Down}), SetOf({Key::Up})};
  constexpr float kHalfSector = 0.38f;
  const std::size_t first = scheme == Scheme::Wasd ? 0 : 4;
  ControlSet keys;
  for (int axis = 0; axis < 2; ++axis) {
    if (std::abs(stick[axis]) > kHalfSector) keys |= kKeys[first + 2 * axis + (stick[axis] > 0 ? 1 : 0)];
  }
  return keys;
}

}  // namespace

const GameObject* FindPlayer(const Stage& stage, const PlayerModel& model) {
  detail::Engine& engine = detail::Access::EngineOf(stage);
  const detail::World& world = engine.world;
  if (const GameObject* named = world.Find(engine.Get<detail::CheckSystem>().GetState().player)) return named;
  for (const detail::Slot slot : engine.SlotsWith<PlayerControl>()) {
    if (world.IsActive(slot) && world.Pool<PlayerControl>()[slot].options.player == 0)
      return world.records[slot].object;
  }
  for (std::size_t at = 0; model.scheme != Scheme::Unknown && at < world.order.size(); ++at) {
    const GameObject* object = world.Find(world.order[at]);
    if (object != nullptr && HashOfText(object->Name()) == model.name) return object;
  }
  return stage.FindShared("Player");
}

Driver::Driver(const Stage& stage, const Step& step, DriverState& state) : stage_(stage), step_(step), state_(state) {
  const GameObject* player = FindPlayer(stage, step.player);
  if (player == nullptr) return;
  player_ = *player;
  lastProgressAt_ = player->Position();
  if (step.kind == Step::Kind::Route) route_ = FindRoute(*player, step.goal);
  route_.push_back(step.goal);
}

std::optional<Vec2> Driver::Steer() {
  const GameObject* player = Player();
  if (player == nullptr || stage_.IsPaused() || !IsFinite(player->Position())) return std::nullopt;
  const Vec3 position = player->Position();
  if (Distance(position, lastProgressAt_) > kMinProgress) {
    lastProgressAt_ = position;
    lastProgressTick_ = tick_;
  }
  if (static_cast<float>(tick_ - lastProgressTick_) * stage_.TickLength() > kSecondsWithoutProgress)
    return std::nullopt;
  while (corner_ < route_.size() && Length(ToGround(route_[corner_] - position)) < kArrivalDistance) ++corner_;
  if (corner_ == route_.size()) return std::nullopt;

  const PlayerModel& model = step_.player;
  const bool usesCamera = model.isCameraRelative || model.scheme == Scheme::Unknown;
  const Vec2 right = usesCamera ? ToGround(stage_.CameraRelative({1, 0})) : model.right;
  const Vec2 up = usesCamera ? ToGround(stage_.CameraRelative({0, 1})) : model.up;
  const Vec2 way = ToGround(route_[corner_] - position);
  const Vec2 wanted = Normalize(Vec2(Dot(way, right), Dot(way, up)));
  if (!IsFinite(wanted)) return std::nullopt;
  // A step that goes on the way of the last one keeps its stick.
  if (tick_ == 0) stick_ = state_.input.move;
  if (Dot(wanted, stick_) < kSameDirection) stick_ = wanted;
  return stick_;
}

void Driver::PushStick(Vec2 stick) {
  const Scheme scheme = step_.player.scheme;
  const bool usesKeys = scheme == Scheme::Wasd || scheme == Scheme::Arrows;
  const ControlSet keys = usesKeys ? KeysFor(scheme, stick) : ControlSet();
  const Vec2 move = usesKeys ? Vec2() : stick;
  if (move != state_.input.move || keys != state_.heldToWalk) ++state_.inputChanges;
  ChangeControls(state_.input, state_.heldToWalk & ~keys, keys & ~state_.heldToWalk);
  state_.heldToWalk = keys;
  state_.input.move = move;
}

bool Driver::Next() {
  if (tick_ >= step_.ticks) return false;
  const std::optional<Vec2> stick = step_.kind == Step::Kind::Push ? step_.stick : Steer();
  // Every step takes a tick, so that the bot always uses up its ticks.
  if (!stick && tick_ > 0) return false;
  state_.input.NextTick();
  PushStick(stick.value_or(Vec2()));
  const int phase = step_.period > 0 ? tick_ % step_.period : tick_;
  if (phase == 0 || phase == step_.holdTicks) {
    const ControlSet pressed = phase == 0 ? step_.controls : ControlSet();
    ChangeControls(state_.input, std::exchange(state_.held, pressed), pressed);
    state_.inputChanges += static_cast<int>(pressed.count());
    if (HasMouseButton(pressed)) state_.input.pointer = step_.pointer;
  }
  ++tick_;
  return true;
}

}  // namespace butai::playtest
