#pragma once

#include <algorithm>

#include "butai/nav/surface.hpp"
#include "butai/stage/agent.hpp"
#include "physics/shapes.hpp"

namespace butai::navigation {

/// The upright cylinder round a collider, whichever way it faces. An object with no collider is a point.
struct AgentSize {
  Vec3 feet{};
  float radius = 0;
  float height = 0;
};

/// It doesn't depend on how the object is tilted, so that an agent keeps its size class.
inline AgentSize SizeOf(const Collider* collider, const Transform& place) {
  if (collider == nullptr) return {place.position};
  const Vec3 size = collider->size;
  const float height = place.scale * (collider->kind == collision::ShapeKind::Sphere    ? size.x
                                      : collider->kind == collision::ShapeKind::Capsule ? std::max(size.x, size.y)
                                                                                        : size.y);
  return {{place.position.x, place.position.y - height / 2, place.position.z},
          detail::GroundRadius(*collider, place.scale),
          height};
}

inline nav::AgentProfile ProfileOf(const AgentSize& size, const Agent& agent) {
  return {size.radius, size.height, agent.links, agent.internal.stepHeight};
}

}  // namespace butai::navigation
