// Things that are only to look at. Each is an object that removes itself.
#pragma once

#include "rules.hpp"

namespace siege {

// The streak that a blade leaves, from right to left if `angle` is above 0.
void AddTrail(GameObject& fighter, float reach, float angle);
void AddLightning(Stage& stage, Vec3 ground);
void AddShockwave(Stage& stage, Vec3 ground);

}  // namespace siege
