#include <gtest/gtest.h>

#include "butai/level.hpp"
#include "butai/stage.hpp"

namespace butai::level::surface_test {

TEST(Surface, AnImageReachesFloorsWallsAndRoughGround) {
  Stage stage({.readFile = [](const std::string&) { return "type octile\nheight 1\nwidth 3\nmap\n@.S\n"; }});
  Builder({.wall = {.image = "wall.png", .imageSize = 2},
           .floor = {.image = "floor.png", .imageSize = 3},
           .roughGround = {.image = "mud.png", .imageSize = 4}})
      .Load(stage, "yard.map", {.legend = {{"S", 5}}});
  std::map<std::string, std::pair<std::string, float>> looks;
  for (const Handle<> handle : stage.Objects()) {
    const GameObject& object = stage.Get(handle);
    if (const auto* model = object.FindComponent<Model>())
      looks[std::string(object.Name())] = {std::string(model->image.Text()), model->imageSize};
  }
  const decltype(looks) expected{
      {"Wall", {"wall.png", 2.0f}}, {"Floor", {"floor.png", 3.0f}}, {"RoughGround", {"mud.png", 4.0f}}};
  EXPECT_EQ(looks, expected);
}

}  // namespace butai::level::surface_test
