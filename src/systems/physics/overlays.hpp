#pragma once

#include "butai/stage/stage.hpp"

namespace butai::detail {

void DrawCollider(const GameObject& object, DrawList& list);
void DrawContacts(const GameObject& object, DrawList& list);
void DrawForces(const GameObject& object, DrawList& list);

}  // namespace butai::detail
