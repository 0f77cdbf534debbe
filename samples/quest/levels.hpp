#pragma once

#include <butai/level.hpp>

#include "rules.hpp"

namespace quest {

// What a level is called, and how it looks and sounds. Its layout is in levels/.
struct Chapter {
  const char* name;
  const char* japaneseName;
  float secondsToLight;  // For each beacon.
  level::Surface floor, wall;
  Material path;
  const char* detail;  // Scattered on the floor.
  Environment light;
};

// From 1 to kLevelCount.
const Chapter& GetChapter(int number);
std::string SceneOfLevel(int number);
void BuildLevel(Stage& stage, int number);

}  // namespace quest
