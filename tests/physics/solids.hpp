// Scenery that is either boxes or the same boxes as untidy triangle meshes, and characters to walk on it.
#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <utility>
#include <vector>

#include "butai/collision.hpp"
#include "butai/stage.hpp"

namespace butai::test {

enum class Form { Boxes, Meshes };

/// A rectangle with one corner at `corner`, in `cuts` by `cuts` pieces. Its triangles are wound either way, and some
/// are doubled or have a sliver beside them.
inline void AddRectangle(std::vector<collision::Triangle>& triangles, Vec3 corner, Vec3 u, Vec3 v, int cuts) {
  const auto at = [&](int i, int j) {
    return corner + u * (static_cast<float>(i) / static_cast<float>(cuts)) +
           v * (static_cast<float>(j) / static_cast<float>(cuts));
  };
  for (int i = 0; i < cuts; ++i) {
    for (int j = 0; j < cuts; ++j) {
      triangles.push_back({at(i, j), at(i + 1, j), at(i + 1, j + 1)});
      triangles.push_back({at(i, j), at(i + 1, j + 1), at(i, j + 1)});
      if ((i + j) % 2 == 0) std::swap(triangles.back().a, triangles.back().b);
      if ((i + j) % 3 == 0) triangles.push_back({at(i + 1, j), at(i, j), at(i, j + 1)});
      if ((i + j) % 5 == 0) triangles.push_back({at(i, j), at(i + 1, j), Lerp(at(i, j), at(i + 1, j + 1), 1e-5f)});
    }
  }
}

inline MeshCollider MeshOf(std::vector<collision::Triangle> triangles) {
  return {std::make_shared<const collision::TriangleMesh>(std::move(triangles))};
}

inline MeshCollider BoxMesh(Vec3 size, int cuts = 4) {
  std::vector<collision::Triangle> triangles;
  for (int axis = 0; axis < 3; ++axis) {
    Vec3 across{}, u{}, v{};
    across[axis] = size[axis];
    u[(axis + 1) % 3] = size[(axis + 1) % 3];
    v[(axis + 2) % 3] = size[(axis + 2) % 3];
    AddRectangle(triangles, -size / 2.0f, u, v, cuts);
    AddRectangle(triangles, -size / 2.0f + across, u, v, cuts);
  }
  return MeshOf(std::move(triangles));
}

template <class Object = GameObject>
Object& AddSolid(Stage& stage, Form form, Vec3 size, Vec3 position, Quat rotation = kNoRotation) {
  auto& solid = stage.AddGameObject<Object>();
  solid.SetPosition(position);
  solid.SetRotation(rotation);
  if (form == Form::Boxes) {
    solid.AddComponent(Collider::Box(size));
  } else {
    solid.AddComponent(BoxMesh(size));
  }
  return solid;
}

inline GameObject& AddGround(Stage& stage, Form form, float size = 60) {
  GameObject& ground = AddSolid(stage, form, {size, 1, size}, {0, -0.5f, 0});
  ground.SetName("Floor");
  return ground;
}

/// Sets its speed along the ground in each tick, as PlayerControl does.
struct Walker : GameObject {
  Vec2 wanted{};
  int crushes = 0;
  Body::Crushed lastCrush;

  void OnUpdate(float /*dt*/) override { Moves().velocity = FromGround(wanted, Moves().velocity.y); }
  void OnEvent(const Event& event) override {
    if (const auto* crush = event.As<Body::Crushed>()) {
      ++crushes;
      lastCrush = *crush;
    }
  }
  Body& Moves() { return GetComponent<Body>(); }
  [[nodiscard]] float Feet() const { return collision::Bounds(*WorldShape()).low.y; }
};

inline const Collider kPerson = Collider::Capsule(0.4f, 1.8f);
/// One of each kind, 0.8 m wide.
inline const std::vector<Collider> kWalkerShapes{kPerson, Collider::Sphere(0.4f), Collider::Box({0.8f, 1.8f, 0.8f})};

inline Walker& AddWalker(Stage& stage, Vec3 feet, const Collider& shape = kPerson) {
  auto& walker = stage.AddGameObject<Walker>();
  walker.SetPosition(feet + kUp * (shape.size.y / 2));
  walker.AddComponent(shape);
  walker.AddComponent(Body{});
  return walker;
}

inline void RunFor(Stage& stage, float seconds) {
  for (int tick = static_cast<int>(std::round(seconds / stage.TickLength())); tick > 0; --tick) stage.Step();
}

/// Calls check(form, shape) for each form of scenery and each kind of character.
template <class Check>
void ForEachFormAndShape(const Check& check) {
  for (const Form form : {Form::Boxes, Form::Meshes}) {
    for (const Collider& shape : kWalkerShapes) {
      SCOPED_TRACE(testing::Message() << (form == Form::Boxes ? "boxes" : "meshes") << ", shape "
                                      << static_cast<int>(shape.kind));
      check(form, shape);
    }
  }
}

}  // namespace butai::test
