// A hierarchical machine: a guard walks between two posts until the player comes near, then chases and strikes.
#pragma once

#include <butai/playtest.hpp>
#include <butai/stage.hpp>

namespace patrol {

using namespace butai;

struct Player : GameObject {
  void OnCreate() override {
    SetPosition({0, 0.125f, 0});
    AddComponent(Collider::Sphere(0.125f));
    AddComponent(Model{.color = colors::kBlue, .eyes = true});
    AddComponent(PlayerControl({.debugText = true}));
    playtest::Allow(*this, playtest::Fault::Fell);  // PlayerControl brings it back.
  }
};

enum class Mind { Patrol, Wait, Move, Found, Chase, Attack, AttackWait };

struct Enemy : GameObject {
  Handle<Player> player;
  Vec3 post{-3, 0.25f, 16};

  explicit Enemy(Handle<Player> target) : player(target) {}

  void OnCreate() override {
    static const StateChart kMind([](ChartBuilder<Enemy, Mind>& chart) {
      using enum Mind;
      chart.Add(Patrol, "Patrol")
          .Enter([](Enemy& e) { e.GetComponent<Model>().color = colors::kOrange; })
          .When("player nearer than 10", [](Enemy& e) { return e.Gap() < 10; }, Found);
      chart.Add(Wait, "Wait").In(Patrol).After(1, Move);
      chart.Add(Move, "Move")
          .In(Patrol)
          .Execute([](Enemy& e) { e.GetComponent<Agent>().Navigate(e.post); })
          .When("arrived", &Enemy::HasArrived, Wait)
          .Exit(&Enemy::PickNextPost);

      chart.Add(Found, "Found")
          .Enter([](Enemy& e) { e.GetComponent<Model>().color = colors::kRed; })
          .Execute([](Enemy& e) { FaceToward(e, e.Get(e.player).Position()); })
          .When("player farther than 12", [](Enemy& e) { return e.Gap() > 12; }, Patrol);
      chart.Add(Chase, "Chase")
          .In(Found)
          .Execute([](Enemy& e) { e.GetComponent<Agent>().Navigate(e.player); })
          .When("within 1.5", [](Enemy& e) { return e.Gap() < 1.5f; }, Attack);
      chart.Add(Attack, "Attack").In(Found).After(0.5f, AttackWait);
      chart.Add(AttackWait, "AttackWait").In(Found).After(1, Chase);
    });

    SetPosition({0, 0.25f, 16});
    SetRotation(Yaw(kPi));
    AddComponent(Collider::Sphere(0.25f));
    AddComponent(Model{.eyes = true});
    AddComponent(Agent{.maxSpeed = 3});
    AddStateMachine(kMind);
    playtest::Allow(*this, playtest::Fault::Fell);  // OnUpdate brings it back.
  }

  // It has no map, so it may follow the player over the edge.
  void OnUpdate(float /*dt*/) override {
    if (Position().y < -10) Teleport(post);
  }

  void OnDraw(DrawList& list) const override {
    const Transform place = DrawnTransform();
    list.AddLabel(place.position + kUp * 0.7f, StatePath());

    const auto& mind = GetComponent<StateMachine<Enemy, Mind>>();
    if (mind.IsIn(Mind::Attack)) {
      const Vec3 fist = place.Apply({0, 0, 1.2f * Sin(kPi * mind.TimeInState() / 0.5f)});
      list.AddShape(Primitive::Sphere, fist, place.rotation, Vec3(0.25f), {.color = colors::kYellow, .glow = 0.5f});
      list.AddLine(place.position, fist, colors::kYellow, 4);
    }
  }

  void Describe(Fields& fields) const override { fields.Add("post", post); }

  float Gap() const { return Distance(Position(), Get(player).Position()); }
  bool HasArrived() const { return GetComponent<Agent>().GetStatus() == NavStatus::Arrived; }
  void PickNextPost() {
    if (HasArrived()) post.x = -post.x;
  }
};

inline void BuildYard(Stage& stage) {
  AddFloor(stage, {50, 50});
  const Handle<Player> player = stage.AddGameObject<Player>();
  stage.AddGameObject<OrbitCamera>(player);
  stage.AddGameObject<Enemy>(player);
}

}  // namespace patrol
