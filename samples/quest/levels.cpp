// What each character of a level's file stands for.
#include "levels.hpp"

#include <array>

#include "brute.hpp"
#include "camera.hpp"
#include "director.hpp"
#include "goal.hpp"
#include "guard.hpp"
#include "hero.hpp"
#include "horde.hpp"
#include "hud.hpp"
#include "loot.hpp"
#include "scenery.hpp"

namespace quest {
namespace {

using Cell = const level::Object&;

level::Legend LevelLegend() {
  level::Legend legend{{"#", level::kWall}, {"t", level::kWall}, {"f", level::kWall}, {"~", kMudCost}};
  for (const char floor : std::string_view("=H^v<>XP*DEZABLCobITY12345678")) legend[std::string(1, floor)] = 1;
  return legend;
}

template <class T>
void Place(Stage& stage, Cell cell) {
  stage.AddGameObject<T>(cell.position);
}

level::Builder::Function GuardFacing(float heading) {
  return [heading](Stage& stage, Cell cell) { stage.AddGameObject<Guard>(cell.position, heading); };
}

// It blocks the way, and if it is on the walls' layer, sight too.
level::Builder::Function Fixture(const char* file, Layers layer) {
  return [=](Stage& stage, Cell cell) {
    GameObject& fixture = stage.AddGameObject();
    fixture.SetName("Fixture");
    fixture.SetPosition(cell.position);
    fixture.AddComponent(Collider::Capsule(0.4f, 2)).layer = layer;
    stage.GetShared<Scenery>("Scenery").Add(file, Flatten(cell.position));
  };
}

// A gate or a door runs from wall to wall, so it lies east to west unless it can be passed that way.
float HeadingOfBarrier(const level::Grid& grid, Cell cell) {
  const int x = static_cast<int>(cell.position.x) + 1, y = static_cast<int>(cell.position.z);
  return grid.Cost(x, y) == level::kWall || grid.At(x, y).text == cell.kind ? 0 : kPi / 2;
}

}  // namespace

const Chapter& GetChapter(int number) {
  static const std::array<Chapter, kLevelCount> kChapters{{
      {.name = "The Gardens",
       .japaneseName = "第一章　夕暮れの庭",
       .secondsToLight = 2,
       .floor = {colors::kWhite, Texture::Plain, "lawn.png", 6},
       .wall = {Color::Hex(0xC9B8A0)},
       .path = {.color = Color::Hex(0xF0DCC0), .castsShadow = false, .image = "cobbles.png"},
       .detail = "flowers.glb",
       .light = {.sunDirection = {0.6f, -0.62f, -0.35f},
                 .sunColor = {1, 0.84f, 0.64f},
                 .ambient = {0.56f, 0.56f, 0.74f},
                 .shadowDistance = 14}},
      {.name = "The Great Hall",
       .japaneseName = "第二章　鬼の大広間",
       .secondsToLight = 3,
       .floor = {Color::Hex(0xD0C4BC), Texture::Plain, "paving.png", 4},
       .wall = {Color::Hex(0x9A8478)},
       .path = {.castsShadow = false, .image = "carpet.png"},
       .detail = "rubble.glb",
       .light = {.sunDirection = {-0.5f, -0.75f, -0.3f},
                 .sunColor = {0.78f, 0.68f, 0.64f},
                 .ambient = {0.46f, 0.44f, 0.62f},
                 .shadowDistance = 14}},
      {.name = "The Belfry",
       .japaneseName = "第三章　百鬼の鐘楼",
       .secondsToLight = 5,
       .floor = {Color::Hex(0xB4C0BC), Texture::Plain, "paving.png", 4},
       .wall = {Color::Hex(0x7C8494)},
       .path = {.castsShadow = false, .image = "carpet.png"},
       .detail = "rubble.glb",
       .light = {.sunDirection = {0.4f, -0.8f, -0.35f},
                 .sunColor = {0.58f, 0.64f, 0.76f},
                 .ambient = {0.42f, 0.45f, 0.6f},
                 .shadowDistance = 14}},
  }};
  return kChapters.at(number - 1);
}

std::string SceneOfLevel(int number) { return "level" + std::to_string(number); }

void BuildLevel(Stage& stage, int number) {
  const Chapter& chapter = GetChapter(number);
  const level::Level layout = level::Load(stage, SceneOfLevel(number) + ".map", {.legend = LevelLegend()});
  if (!layout.grid) throw InputError({layout.file}, "a level of quest must be a grid");
  const level::Grid& grid = *layout.grid;
  stage.GetEnvironment() = chapter.light;
  stage.SetShared("Scenery", stage.AddGameObject<Scenery>());

  level::Builder builder({.wallHeight = kWallHeight,
                          .wall = chapter.wall,
                          .floor = chapter.floor,
                          .roughGround = {Color::Hex(0x6E4C2E), Texture::Plain}});
  builder.OnSingle("H", Place<Hero>)
      .On("T", Fixture("tree.glb", kWallLayer))
      .On("Y", Fixture("cherry.glb", kWallLayer))
      .On("I", Fixture("pillar.glb", kWallLayer))
      .On("b", Fixture("barrel.glb", kWallLayer))
      .On("o", Place<Pot>)
      .On("C", Place<Chest>)
      .On("L", Place<Lever>)
      .On("A", [&](Stage& s, Cell c) { s.AddGameObject<Gate>(c.position, HeadingOfBarrier(grid, c), true); })
      .On("B", [&](Stage& s, Cell c) { s.AddGameObject<Gate>(c.position, HeadingOfBarrier(grid, c), false); })
      .On("D", [&](Stage& s, Cell c) { s.AddGameObject<Door>(c.position, HeadingOfBarrier(grid, c)); })
      .On("*", [&](Stage& s, Cell c) { s.AddGameObject<Beacon>(c.position, chapter.secondsToLight); })
      .On("E", Place<Exit>)
      .On("Z", Place<Bell>)
      .On("P", Place<Pit>)
      .On("X", Place<Brute>)
      .On("v", GuardFacing(0))
      .On(">", GuardFacing(kPi / 2))
      .On("^", GuardFacing(kPi))
      .On("<", GuardFacing(-kPi / 2));
  for (int advice = 1; advice <= kAdviceCount; ++advice) {
    builder.On(std::to_string(advice), [advice](Stage& s, Cell c) { s.AddGameObject<Advice>(c.position, advice); });
  }
  builder.Build(stage, layout);

  Decorate(stage, grid, chapter.path, chapter.detail);
  stage.SetShared("Camera", stage.AddGameObject<KeepCamera>(stage.GetShared("Player")));
  stage.AddGameObject<Hud>(number);
  stage.AddGameObject<Director>(number);
}

}  // namespace quest
