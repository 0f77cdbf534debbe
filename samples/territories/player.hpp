// The player, whose jump and shot are states pushed over Default and popped again.
#pragma once

#include <butai/playtest.hpp>
#include <butai/stage.hpp>

namespace territories {

using namespace butai;

struct Shot : GameObject {
  struct Expired {};
  Vec3 start;
  Vec3 direction;

  Shot(Vec3 from, Vec3 toward) : start(from), direction(toward) {}

  void OnCreate() override {
    SetPosition(start);
    AddComponent(Collider::Sphere(0.05f));
    AddComponent(Body{.velocity = direction * 10.0f, .gravity = 0, .restitution = 1});
    AddComponent(Model{.color = colors::kWhite, .glow = 0.7f});
    Post(*this, Expired{}, 3);
  }

  void OnEvent(const Event& event) override {
    if (event.As<Expired>() != nullptr) Destroy();
  }
};

enum class Action { Default, Jump, Fire };

struct Player : GameObject {
  bool armed = false;

  void OnCreate() override {
    static const StateChart kActions([](ChartBuilder<Player, Action>& chart) {
      using enum Action;
      chart.Add(Default, "Default")
          .When(
              "A, armed", [](Player& p) { return p.PressedA() && p.armed; }, fsm::Push(Fire))
          .When("A, on the ground", [](Player& p) { return p.PressedA() && p.IsGrounded(); }, fsm::Push(Jump));
      chart.Add(Jump, "Jump")
          .Enter([](Player& p) { p.GetComponent<Body>().Jump(); })
          .When("landed", &Player::IsGrounded, fsm::Pop());
      chart.Add(Fire, "Fire").Enter(&Player::Shoot).After(0.05f, fsm::Pop());
    });

    SetPosition({0, 0.125f, 2});
    AddComponent(Collider::Sphere(0.125f));
    AddComponent(Model{.color = colors::kBlue, .eyes = true});
    AddComponent(Body{.restitution = 0.5f});
    AddComponent(PlayerControl({.speed = 10, .inertia = 1, .jumpSpeed = 0, .debugText = true}));
    playtest::Allow(*this, playtest::Fault::Fell);  // PlayerControl brings it back.
    AddStateMachine(kActions);
  }

  void OnButtonPressed(Button button) override {
    if (button == Button::B) armed = !armed;
  }

  void OnDraw(DrawList& list) const override {
    std::string text = armed ? "A fires" : "A jumps";
    for (const Handle<CellMap> map : GetStage().Group<CellMap>("Territory")) {
      if (Get(map).Contains(Position())) text.append("\nIn ").append(Get(map).Name());
    }
    list.AddText(text, {.anchor = Anchor::Top, .offset = {0, 10}, .size = 24});
  }

  void Describe(Fields& fields) const override { fields.Add("armed", armed); }

  bool PressedA() const { return GetInput().buttons.WasPressed(Button::A); }
  bool IsGrounded() const { return GetComponent<Body>().IsGrounded(); }
  void Shoot() const { GetStage().AddGameObject<Shot>(Position() + Forward() * 0.5f, Forward()); }
};

}  // namespace territories
