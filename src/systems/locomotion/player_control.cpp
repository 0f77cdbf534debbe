#include "butai/stage/player_control.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

#include "butai/stage/actions.hpp"
#include "butai/stage/body.hpp"
#include "world/engine.hpp"

namespace butai {

void PlayerControl::OnCreate() {
  start = Position();
  detail::AddDefaultComponent(*this, Body{});
}

void PlayerControl::OnUpdate(float dt) {
  constexpr float kTurnSpeed = 14;
  Body& body = GetComponent<Body>();
  if (body.internal.isControlSuspended) return;
  if (Position().y < options.fallLimit) Teleport(start);

  if (body.turnSpeed == 0) body.turnSpeed = kTurnSpeed;
  const Actions player(*this, options.player);
  const Vec3 wanted = GetStage().CameraRelative(player.Stick(actions::kMove)) * (options.speed * speedShare);
  Vec3 velocity = Flatten(body.velocity);
  if (options.inertia <= 0) {
    velocity = wanted;
  } else if (wanted == Vec3(0)) {
    velocity *= dt > 0 ? Exp(-options.damping * dt) : 1;
  } else {
    velocity = Lerp(velocity, wanted, std::min(1.0f, dt / options.inertia));
  }
  body.velocity = {velocity.x, body.velocity.y, velocity.z};
  if (options.jumpSpeed > 0 && player.WasPressed(actions::kJump)) body.Jump(options.jumpSpeed);
}

void PlayerControl::OnDraw(DrawList& list) const {
  const Body* body = FindComponent<Body>();
  if (!options.debugText || body == nullptr) return;
  const auto line = [](const char* name, Vec3 value) {
    std::array<char, 160> text{};
    std::snprintf(text.data(), text.size(), "%s %.2f, %.2f, %.2f", name, value.x, value.y, value.z);
    return std::string(text.data());
  };
  list.AddText(line("position", Position()) + "\n" + line("velocity", body->velocity),
               {.offset = {12, 10}, .size = 16});
}

void PlayerControl::Describe(Fields& fields) const {
  if (!fields.WantsAllState()) return;
  fields.Add("start", start);
  fields.Add("speed", options.speed);
  fields.Add("inertia", options.inertia);
  fields.Add("damping", options.damping);
  fields.Add("jumpSpeed", options.jumpSpeed);
  fields.Add("fallLimit", options.fallLimit);
  fields.Add("player", options.player);
}

}  // namespace butai
