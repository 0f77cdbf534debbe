#pragma once

#include <span>

#include "inspector/reading.hpp"

namespace butai::inspector {

enum class Overlay { Routes, FlowFields, Costs, Colliders, Contacts, Forces, Senses };
inline constexpr int kOverlayCount = 7;

/// The few hundred objects nearest to a point, which are as many as an overlay can show legibly.
std::vector<const GameObject*> ObjectsNear(std::span<const ObjectSummary> objects, Vec3 point);

/// Draws an overlay for some objects. Cells are drawn round `focus`.
void DrawOverlay(Overlay overlay, std::span<const GameObject* const> objects, Vec3 focus, DrawList& list);

}  // namespace butai::inspector
