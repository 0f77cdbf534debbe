#include "gates.hpp"

#include <algorithm>

#include "effects.hpp"
#include "loot.hpp"

namespace quest {

void Barrier::OnCreate() {
  SetRotation(Yaw(heading_));
  AddProp(file_, {1, 1.4f, 0.3f});
}

void Barrier::OnUpdate(float dt) {
  sunk_ = std::clamp(sunk_ + (IsOpen() ? 4 : -7) * dt, 0.0f, 1.0f);
  GetComponent<Model>().offset.y = -0.7f - 1.3f * sunk_;  // Its tips still show.
}

void Barrier::SetOpen(bool open) {
  GetComponent<Collider>().enabled = !open;
  Dust(GetStage(), spot, false);
}

void Gate::OnCreate() {
  Barrier::OnCreate();
  GetComponent<Model>().color = isRed_ ? Color::Hex(0xFF5A4A) : Color::Hex(0x58A8FF);
  GetComponent<Model>().glow = 0.25f;
  GetComponent<Collider>().enabled = isRed_;
}

// A sill shows where it is while it is open, or seen end on.
void Gate::OnDraw(DrawList& list) const {
  const Material sill{.color = GetComponent<Model>().color,
                      .texture = Texture::Tiles,
                      .glow = IsOpen() ? 0 : 0.5f,
                      .castsShadow = false};
  list.AddShape(Primitive::Box, spot, Rotation(), {1, 0.08f, 0.6f}, sill);
}

void Lever::OnCreate() {
  AddProp("lever.glb", {0.7f, 1, 0.5f});
  AddComponent(Animator("Left"));
  AddTag("Strikable");
}

void Lever::OnEvent(const Event& event) {
  if (!IsHerosBlow(*this, event) || GetStage().Time() < restsUntil_) return;
  restsUntil_ = GetStage().Time() + 0.8;
  for (const Handle<Gate> gate : GetStage().Objects<Gate>()) Get(gate).SetOpen(!Get(gate).IsOpen());
  for (const Handle<Lever> lever : GetStage().Objects<Lever>()) {
    auto& handle = Get(lever).GetComponent<Animator>();
    handle.Play(handle.Clip() == "Left" ? "Right" : "Left");
  }
  Sparks(GetStage(), Position());
  Audio(*this).Play("lever.wav");
  Audio(*this).Play("gate.wav", {.volume = 0.7f});
  MakeNoise(*this, {.range = 7});
}

}  // namespace quest
