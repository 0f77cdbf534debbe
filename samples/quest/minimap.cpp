#include "character.hpp"
#include "effects.hpp"
#include "goal.hpp"
#include "hud.hpp"

namespace quest {

void DrawMinimap(DrawList& list, const Stage& stage) {
  constexpr float kScale = 4.5f;  // Pixels to the metre.
  const CellMap& map = stage.GetShared<CellMap>("Map");
  const Vec2 size = Vec2(map.Width(), map.Height()) * kScale;
  const auto onScreen = [&](const GameObject& object) {
    return Vec2(-24 - size.x, 24) + ToGround(object.Position()) * kScale;
  };
  const auto mark = [&](const GameObject& object, Vec2 metres, Color color, float radius = 0) {
    list.AddRect({.anchor = Anchor::TopRight,
                  .offset = onScreen(object),
                  .size = metres * kScale,
                  .color = color,
                  .radius = radius,
                  .pivot = Anchor::Center});
  };
  const auto icon = [&](const GameObject& object, const char* file, float side, Color color, float turn = 0) {
    list.AddImage(file, {.anchor = Anchor::TopRight,
                         .offset = onScreen(object),
                         .size = Vec2(side),
                         .color = color,
                         .pivot = Anchor::Center,
                         .turn = turn});
  };

  list.AddRect({.anchor = Anchor::TopRight,
                .offset = {-18, 18},
                .size = size + 12.0f,
                .color = Color::Hex(0x16122A).WithAlpha(0.7f),
                .radius = 8});
  for (const Handle<FixedBox> handle : stage.Objects<FixedBox>()) {
    const FixedBox& box = stage.Get(handle);
    if (box.Name() == "Wall") mark(box, ToGround(box.GetComponent<Collider>().size), Color::Hex(0x8C86A8));
  }
  for (const Handle<Barrier> handle : stage.Objects<Barrier>()) {
    const Barrier& barrier = stage.Get(handle);
    if (!barrier.IsOpen()) mark(barrier, {1, 1}, barrier.GetComponent<Model>().color);
  }
  for (const Handle<Lever> lever : stage.Objects<Lever>()) mark(stage.Get(lever), {1.3f, 1.3f}, colors::kCyan);
  for (const Handle<> foe : stage.Group("Foe")) {
    mark(stage.Get(foe), Vec2(0.3f + stage.Get(foe).GetComponent<Collider>().size.x), colors::kRed, kScale);
  }
  const float pulse = 17 + 2 * Swell(stage.DrawnTime(), 1);
  bool isAllLit = true;
  for (const Handle<Beacon> handle : stage.Objects<Beacon>()) {
    if (stage.Get(handle).IsLit()) continue;
    isAllLit = false;
    icon(stage.Get(handle), "flame.png", pulse, colors::kWhite);
  }
  for (const Handle<> way : stage.Group("WayOut")) {
    if (isAllLit) icon(stage.Get(way), "star.png", pulse * 1.5f, colors::kYellow);
  }
  const GameObject& hero = stage.GetShared("Player");
  icon(hero, "arrow.png", 17, colors::kWhite, kPi - HeadingOf(hero.Forward()));
}

}  // namespace quest
