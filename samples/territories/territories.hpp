// Several cell maps: each enemy chases only within its own, and the last takes its map along.
#pragma once

#include "enemy.hpp"
#include "player.hpp"

namespace territories {

inline void AddWall(Stage& stage, Vec2 size, Vec2 at) {
  AddBox(stage, {.size = FromGround(size, 0.5f), .position = FromGround(at, 0.25f)});
}

inline void AddTerritory(Stage& stage, const char* name, float z, CellDrawing drawing) {
  for (const float side : {-1.0f, 1.0f}) {
    AddWall(stage, {2, 1}, {8 * side, z + 2.5f});
    AddWall(stage, {1, 2}, {4.5f * side, z + 3});
  }
  AddWall(stage, {2, 1}, {0, z + 3.5f});

  auto& map =
      stage.AddGameObject<CellMap>(CellMapOptions{.origin = {-10, 0, z}, .width = 20, .height = 7, .drawing = drawing});
  map.SetName(name);
  map.AddTag("Territory");
  stage.SetShared(name, map);
}

inline void BuildCourt(Stage& stage) {
  AddFloor(stage, {20, 40}, {0, 20});
  for (const float side : {-1.0f, 1.0f}) {
    AddWall(stage, {1, 40}, {9.5f * side, 20});
    AddWall(stage, {20, 1}, {0, 20 + 19.5f * side});
  }
  AddTerritory(stage, "Map1", 4, CellDrawing::Costs);
  AddTerritory(stage, "Map2", 16, CellDrawing::Grid);
  AddTerritory(stage, "Map3", 28, CellDrawing::Nothing);

  const Handle<Player> player = stage.AddGameObject<Player>();
  stage.SetShared("Player", player);
  stage.AddGameObject<OrbitCamera>(player);

  stage.AddGameObject<Enemy>(stage.GetShared<CellMap>("Map1"), Vec3(-2.5f, 0.125f, 9), /*takesMapAlong=*/false);
  stage.AddGameObject<Enemy>(stage.GetShared<CellMap>("Map2"), Vec3(4.5f, 0.125f, 21), /*takesMapAlong=*/false);
  stage.AddGameObject<Enemy>(stage.GetShared<CellMap>("Map3"), Vec3(6.5f, 0.125f, 33), /*takesMapAlong=*/true);
}

}  // namespace territories
