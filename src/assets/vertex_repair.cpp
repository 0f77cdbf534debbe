#include "vertex_repair.hpp"

#include <algorithm>
#include <cmath>

namespace butai::assets {
namespace {

struct RepairWords {
  const char *field, *effect, *remedy;
};

// In the order of VertexField.
constexpr std::array<RepairWords, kVertexFieldCount> kRepairWords{
    {{"positions", "their triangles are left out", "delete them"},
     {"normals", "those of their faces are used", "recalculate the normals"},
     {"UVs", "those of the nearest vertices are used", "unwrap them again"},
     {"colours", "those of the nearest vertices are used", "paint them again"},
     {"skin weights", "they move with the nearest vertices", "give each a weight for a bone, normalize all weights"}}};

void DropDamagedTriangles(Part& part, const VertexDamage& damage) {
  std::vector<std::uint32_t> kept;
  const auto isDamaged = [&](std::uint32_t vertex) { return damage.Has(VertexField::Position, vertex); };
  for (auto corner = part.indices.begin(); corner != part.indices.end(); corner += 3) {
    if (std::none_of(corner, corner + 3, isDamaged)) kept.insert(kept.end(), corner, corner + 3);
  }
  part.indices = std::move(kept);
  // They are not drawn, but would still count toward the bounds.
  for (std::uint32_t i = 0; i < part.vertices.size() && !part.indices.empty(); ++i) {
    if (isDamaged(i)) part.vertices[i] = part.vertices[part.indices[0]];
  }
}

void ComputeDamagedNormals(Part& part, const VertexDamage& damage) {
  std::vector<Vec3> sums(part.vertices.size(), Vec3(0));
  for (std::size_t i = 0; i < part.indices.size(); i += 3) {
    const auto at = [&](std::size_t corner) { return part.vertices[part.indices[i + corner]].position; };
    const Vec3 normal = Normalize(Cross(Normalize(at(1) - at(0)), Normalize(at(2) - at(0))));
    for (std::size_t corner = i; corner < i + 3; ++corner) sums[part.indices[corner]] += normal;
  }
  for (std::size_t i = 0; i < sums.size(); ++i) {
    if (damage.Has(VertexField::Normal, i)) part.vertices[i].normal = Normalize(sums[i]);
  }
}

}  // namespace

void VertexDamage::Find(VertexField field, std::vector<float>& numbers, std::size_t width, float fallback) {
  std::vector<bool>& damaged = damaged_[static_cast<std::size_t>(field)];
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (!std::isnan(numbers[i])) continue;
    damaged.resize(numbers.size() / width);
    damaged[i / width] = true;
    numbers[i] = fallback;
  }
}

bool VertexDamage::Has(VertexField field, std::size_t vertex) const {
  const std::vector<bool>& damaged = damaged_[static_cast<std::size_t>(field)];
  return vertex < damaged.size() && damaged[vertex];
}

std::size_t VertexDamage::Count(VertexField field) const {
  const std::vector<bool>& damaged = damaged_[static_cast<std::size_t>(field)];
  return static_cast<std::size_t>(std::count(damaged.begin(), damaged.end(), true));
}

template <class Copy>
void VertexRepair::CopyFromNearest(Part& part, const VertexDamage& damage, VertexField field, Copy copy) {
  if (damage.Count(field) == 0) return;
  std::vector<Vertex*> damaged, sound;
  for (std::size_t i = 0; i < part.vertices.size(); ++i) {
    if (!damage.Has(VertexField::Position, i)) (damage.Has(field, i) ? damaged : sound).push_back(&part.vertices[i]);
  }
  if (damaged.empty() || sound.empty()) return;
  const std::size_t candidates = std::clamp<std::size_t>(comparisonsLeft_ / 2 / damaged.size(), 1, sound.size());
  comparisonsLeft_ -= std::min(comparisonsLeft_, candidates * damaged.size());
  const std::size_t stride = (sound.size() + candidates - 1) / candidates;
  for (Vertex* vertex : damaged) {
    const auto distanceTo = [&](const Vertex* other) { return LengthSquared(other->position - vertex->position); };
    const Vertex* nearest = sound[0];
    for (std::size_t i = stride; i < sound.size(); i += stride) {
      if (distanceTo(sound[i]) < distanceTo(nearest)) nearest = sound[i];
    }
    copy(*nearest, *vertex);
  }
}

void VertexRepair::Repair(Part& part, const VertexDamage& damage) {
  for (std::size_t field = 0; field < kVertexFieldCount; ++field) {
    counts_[field] += damage.Count(static_cast<VertexField>(field));
  }
  if (damage.Count(VertexField::Position) > 0) DropDamagedTriangles(part, damage);
  if (damage.Count(VertexField::Normal) > 0) ComputeDamagedNormals(part, damage);
  CopyFromNearest(part, damage, VertexField::Uv, [](const Vertex& from, Vertex& to) {
    to.uv = from.uv;
    to.secondUv = from.secondUv;
  });
  CopyFromNearest(part, damage, VertexField::Color, [](const Vertex& from, Vertex& to) { to.color = from.color; });
  CopyFromNearest(part, damage, VertexField::Weights, [](const Vertex& from, Vertex& to) {
    to.bones = from.bones;
    to.weights = from.weights;
  });
}

std::string VertexRepair::TakeReport() {
  std::string problems, remedies;
  for (std::size_t field = 0; field < kVertexFieldCount; ++field) {
    const std::size_t count = counts_[field];
    if (count == 0) continue;
    const RepairWords& words = kRepairWords[field];
    problems.append("the ").append(words.field).append(" of ").append(std::to_string(count));
    problems.append(count == 1 ? " vertex" : " vertices").append(" are not numbers, so ").append(words.effect);
    problems.append("; ");
    remedies.append(words.remedy).append(", ");
  }
  counts_ = {};
  return problems.empty() ? problems : problems + "in your modelling program, " + remedies + "and export it again";
}

}  // namespace butai::assets
