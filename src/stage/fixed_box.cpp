#include "butai/stage/fixed_box.hpp"

namespace butai {

void FixedBox::OnCreate() {
  SetPosition(options_.position);
  SetRotation(options_.rotation);
  AddComponent(Collider::Box(options_.size));
  AddComponent(Model{.color = options_.color, .texture = options_.texture});
}

FixedBox& AddBox(Stage& stage, const BoxOptions& options) { return stage.AddGameObject<FixedBox>(options); }

FixedBox& AddFloor(Stage& stage, Vec2 size, Vec2 center) {
  FixedBox& floor = AddBox(stage, {.size = FromGround(size, 1),
                                   .position = FromGround(center, -0.5f),
                                   .color = colors::kGrass,
                                   .texture = Texture::Grass});
  floor.SetName("Floor");
  return floor;
}

}  // namespace butai
