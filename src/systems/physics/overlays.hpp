#pragma once

#include <span>

#include "butai/stage/stage.hpp"

namespace butai::detail {

void DrawColliders(std::span<const GameObject* const> objects, Vec3 focus, DrawList& list);
void DrawContacts(const GameObject& object, DrawList& list);
void DrawForces(const GameObject& object, DrawList& list);

}  // namespace butai::detail
