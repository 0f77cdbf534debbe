// Repairs the vertices in which an exporter wrote values that are not numbers, as after a division of 0 by 0.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "assets/model_data.hpp"

namespace butai::assets {

enum class VertexField { Position, Normal, Uv, Color, Weights };
inline constexpr std::size_t kVertexFieldCount = 5;

/// The vertices of one part that are damaged.
class VertexDamage {
 public:
  /// Notes the vertices that have NaN among their `width` numbers, and replaces it with `fallback`.
  void Find(VertexField field, std::vector<float>& numbers, std::size_t width, float fallback);
  [[nodiscard]] bool Has(VertexField field, std::size_t vertex) const;
  [[nodiscard]] std::size_t Count(VertexField field) const;

 private:
  std::array<std::vector<bool>, kVertexFieldCount> damaged_;
};

/// Repairs the parts of one file.
class VertexRepair {
 public:
  /// Drops the triangles that have a corner with no position, and computes missing normals. Any other field is copied
  /// from the nearest sound vertex, so that a damaged one moves and looks like its neighbours.
  void Repair(Part& part, const VertexDamage& damage);
  /// What was repaired since the last call, in words for an artist; empty if nothing was.
  std::string TakeReport();

 private:
  template <class Copy>
  void CopyFromNearest(Part& part, const VertexDamage& damage, VertexField field, Copy copy);

  std::array<std::size_t, kVertexFieldCount> counts_{};
  /// The search is quadratic, so a file with a great deal of damage gets a coarser one.
  std::size_t comparisonsLeft_ = 50'000'000;
};

}  // namespace butai::assets
