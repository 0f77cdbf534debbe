#pragma once

#include "butai/stage/model.hpp"
#include "butai/stage/stage.hpp"

namespace butai {

struct BoxOptions {
  Vec3 size{1, 1, 1};
  Vec3 position{};
  Quat rotation = kNoRotation;
  Color color = colors::kBrick;
  Texture texture = Texture::Bricks;
};

/// A floor, a wall or a crate: a box collider and its model.
class FixedBox : public GameObject {
 public:
  explicit FixedBox(const BoxOptions& options) : options_(options) {}
  void OnCreate() override;

 private:
  BoxOptions options_;
};

/// Adds a FixedBox.
FixedBox& AddBox(Stage& stage, const BoxOptions& options);
/// Adds a grassy FixedBox named "Floor", 1 m thick, with its top at y = 0. Both arguments are (x, z).
FixedBox& AddFloor(Stage& stage, Vec2 size, Vec2 center = {0, 0});

}  // namespace butai
