#pragma once

#include <butai/level.hpp>

#include "rules.hpp"

namespace quest {

// All that is only to look at, as one object, so that it costs a tick nothing.
class Scenery : public GameObject {
 public:
  void Add(AssetName file, Vec3 foot, float heading = 0, float scale = 1) {
    pieces_.push_back({file, foot, heading, scale});
  }
  void AddTorch(Vec3 foot);
  void AddBanner(Vec3 foot) { banners_.push_back(foot); }
  void AddSlab(Vec3 center, Vec3 size, const Material& material) { slabs_.push_back({center, size, material}); }
  void OnDraw(DrawList& list) const override;

 private:
  struct Piece {
    AssetName file;
    Vec3 foot;
    float heading, scale;
  };
  struct Slab {
    Vec3 center, size;
    Material material;
  };

  std::vector<Piece> pieces_;
  std::vector<Slab> slabs_;
  std::vector<Vec3> flames_, banners_;
};

// Adds torches, banners, paths, the tops of walls, scattered details and the land outside.
void Decorate(Stage& stage, const level::Grid& grid, const Material& path, AssetName detail);

}  // namespace quest
