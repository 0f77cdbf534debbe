// Components, states and steering: four enemies rush the player, ease off when near, and hop when they touch.
#pragma once

#include <butai/playtest.hpp>
#include <butai/stage.hpp>

namespace pursuers {

using namespace butai;

struct Player : GameObject {
  void OnCreate() override {
    SetPosition({0, 0.125f, 0});
    AddTag("Player");
    AddComponent(Collider::Sphere(0.125f));
    AddComponent(Model{.color = colors::kBlue, .eyes = true});
    AddComponent(PlayerControl({.debugText = true}));
    playtest::Allow(*this, playtest::Fault::Fell);  // PlayerControl brings it back.
  }
};

enum class Range { Far, Near };

struct Enemy : GameObject {
  Handle<Player> player;
  Vec3 start;

  Enemy(Handle<Player> target, Vec3 at) : player(target), start(at) {}

  void OnCreate() override {
    static const StateChart kMind([](ChartBuilder<Enemy, Range>& chart) {
      chart.Add(Range::Far, "Far")
          .Enter([](Enemy& e) { e.GetComponent<Model>().color = colors::kOrange; })
          .Execute([](Enemy& e) { e.GetComponent<Steering>().Seek(e.Goal()).Separation("Enemy"); })
          .When("nearer than 5", [](Enemy& e) { return Distance(e.Position(), e.Goal()) < 5; }, Range::Near);
      // The way back is at 5.5, not 5, so that an enemy on the line doesn't flicker between the two.
      chart.Add(Range::Near, "Near")
          .Enter([](Enemy& e) { e.GetComponent<Model>().color = colors::kRed; })
          .Execute([](Enemy& e) { e.GetComponent<Steering>().Arrive(e.Goal()).Separation("Enemy"); })
          .When("farther than 5.5", [](Enemy& e) { return Distance(e.Position(), e.Goal()) > 5.5f; }, Range::Far);
    });

    SetPosition(start);
    AddTag("Enemy");
    AddComponent(Collider::Box({0.125f, 0.25f, 0.25f}));
    AddComponent(Model{.eyes = true});
    AddComponent(Steering());
    AddStateMachine(kMind);
    playtest::Allow(*this, playtest::Fault::Fell);  // OnUpdate brings it back.
  }

  void OnUpdate(float /*dt*/) override {
    if (Position().y < -10) Teleport(start);
  }

  void OnCollisionEnter(const Contact& contact) override {
    if (contact.other.HasTag("Player")) GetComponent<Body>().Jump();
  }

  Vec3 Goal() const { return Get(player).Position(); }
};

inline void BuildField(Stage& stage) {
  AddFloor(stage, {50, 50});
  AddBox(stage, {.size = {5, 0.5f, 5}, .position = {10, 0.25f, 10}});
  AddBox(stage, {.size = {5, 0.5f, 5}, .position = {15, 0.25f, 10}});
  AddBox(stage, {.size = {2, 1, 2}, .position = {10, 0.5f, 10}, .color = colors::kBrown, .texture = Texture::Planks});

  const Handle<Player> player = stage.AddGameObject<Player>();
  stage.AddGameObject<OrbitCamera>(player);
  for (const Vec2 at : {Vec2(10, 0), Vec2(-10, 0), Vec2(0, 10), Vec2(0, -10)}) {
    stage.AddGameObject<Enemy>(player, FromGround(at, 0.125f));
  }
}

}  // namespace pursuers
