#include "rasterizer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace butai::nav::detail {
namespace {

using collision::Triangle;

constexpr int kSamplesAcross = 4;
constexpr double kFarAway = 1e30;

void AddQuad(std::vector<Triangle>& faces, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  faces.push_back({a, b, c});
  faces.push_back({a, c, d});
}

void AddBoxFaces(const collision::Shape& box, std::vector<Triangle>& faces) {
  const auto corner = [&](Vec3 signs) { return box.center + box.rotation * (signs * box.halfSize); };
  for (int axis = 0; axis < 3; ++axis) {
    Vec3 out{};
    Vec3 u{};
    Vec3 v{};
    u[(axis + 1) % 3] = v[(axis + 2) % 3] = 1;
    for (const float side : {-1.0f, 1.0f}) {
      out[axis] = side;
      AddQuad(faces, corner(out - u - v), corner(out + u - v), corner(out + u + v), corner(out - u + v));
    }
  }
}

// The faces lie just outside the round shape, so that no gap seems wider than it is.
void AddRoundFaces(const collision::Shape& shape, std::vector<Triangle>& faces) {
  constexpr int kSegments = 16;
  constexpr int kRingsPerEnd = kSegments / 4 + 1;
  constexpr float kAngle = 2 * kPi / kSegments;
  const float radius = shape.radius / Cos(kAngle / 2);
  const auto point = [&](int ring, int segment) {
    const bool isUpper = ring >= kRingsPerEnd;
    const float latitude = kAngle * static_cast<float>(ring - (isUpper ? kRingsPerEnd : kRingsPerEnd - 1));
    const float longitude = kAngle * static_cast<float>(segment % kSegments);
    const Vec3 out{Cos(latitude) * Cos(longitude), Sin(latitude), Cos(latitude) * Sin(longitude)};
    return shape.center + shape.rotation * (out * radius + kUp * (isUpper ? shape.halfSize.y : -shape.halfSize.y));
  };
  for (int ring = 0; ring + 1 < 2 * kRingsPerEnd; ++ring) {
    for (int at = 0; at < kSegments; ++at) {
      AddQuad(faces, point(ring, at), point(ring, at + 1), point(ring + 1, at + 1), point(ring + 1, at));
    }
  }
}

// The cells from `low` to `high`. What only touches a cell's near side is not in it, unless it has no width.
std::pair<int, int> CellsSpanned(double low, double high) {
  const int first = RoundDown(low);
  return {first, std::max(first, RoundUp(high) - 1)};
}

}  // namespace

collision::Aabb BoundsOf(const Geometry& geometry) {
  constexpr float kLargest = std::numeric_limits<float>::max();
  collision::Aabb all{Vec3(kLargest), Vec3(-kLargest)};
  bool isFinite = true;
  for (const Triangle& triangle : geometry.triangles) {
    isFinite = isFinite && IsFinite(triangle.a) && IsFinite(triangle.b) && IsFinite(triangle.c);
    all = collision::Union(all, triangle.Bounds());
  }
  for (const collision::Shape& shape : geometry.shapes) {
    const collision::Aabb box = collision::Bounds(shape);
    isFinite = isFinite && IsFinite(box.low) && IsFinite(box.high) && IsFinite(shape.rotation * shape.halfSize);
    all = collision::Union(all, collision::Expand(box, shape.radius / 16));
  }
  const Vec3 notANumber(std::numeric_limits<float>::quiet_NaN());
  return isFinite ? all : collision::Aabb{notANumber, notANumber};
}

RasterInput::RasterInput(const Geometry& geometry, const SurfaceLayout& layout)
    : layout_(layout), loose_(geometry.triangles) {
  for (const collision::Shape& shape : geometry.shapes) {
    shape.kind == collision::ShapeKind::Box ? AddBoxFaces(shape, faces_) : AddRoundFaces(shape, faces_);
    firstFace_.push_back(faces_.size());
  }
}

std::span<const Triangle> RasterInput::TrianglesOf(std::size_t part) const {
  if (!IsSolid(part)) return loose_.subspan(part, 1);
  const std::size_t shape = part - loose_.size();
  return std::span(faces_).subspan(firstFace_[shape], firstFace_[shape + 1] - firstFace_[shape]);
}

Block RasterInput::CellsOf(std::size_t part) const {
  const std::span<const Triangle> triangles = TrianglesOf(part);
  collision::Aabb box = triangles.front().Bounds();
  for (const Triangle& triangle : triangles.subspan(1)) box = collision::Union(box, triangle.Bounds());
  return layout_.CellsUnder(box).Grown(1);
}

double RasterInput::WorkFor(std::size_t part, const Block& cells) const {
  const double width = cells.high.x - cells.low.x + 1;
  const double depth = cells.high.y - cells.low.y + 1;
  double area = 0;
  for (const Triangle& triangle : TrianglesOf(part)) {
    area += std::abs(Cross(ToGround(triangle.b - triangle.a), ToGround(triangle.c - triangle.a))) / 2;
  }
  const double cellArea = layout_.options.cellSize * layout_.options.cellSize;
  // Each tile under the part's box clips it to each row, even where it doesn't pass.
  return std::min(area / cellArea, 2 * width * depth) + width * depth / kTileSide;
}

Rasterizer::Rasterizer(const SurfaceLayout& layout)
    : layout_(layout),
      minNormalYSquared_(static_cast<double>(Cos(layout.options.maxSlope)) * Cos(layout.options.maxSlope) - 1e-5),
      first_(kMaxWindow * kMaxWindow + 2),
      bottoms_(static_cast<std::size_t>(kMaxWindow) * kMaxWindow) {}

void Rasterizer::Begin(const Block& window) {
  window_ = window;
  corner_ = {window.low.x + layout_.origin.x, window.low.y + layout_.origin.y};
  fragments_.clear();
}

void Rasterizer::Add(const RasterInput& input, std::size_t part) {
  const std::size_t before = fragments_.size();
  for (const Triangle& triangle : input.TrianglesOf(part)) AddTriangle(triangle);
  if (input.IsSolid(part)) FillSolid(before);
}

void Rasterizer::FillSolid(std::size_t firstFragment) {
  const std::span<Fragment> faces = std::span(fragments_).subspan(firstFragment);
  for (const Fragment& face : faces) bottoms_[face.column] = kNoCeiling;
  for (const Fragment& face : faces) bottoms_[face.column] = std::min(bottoms_[face.column], face.low);
  for (Fragment& face : faces) face.bottom = bottoms_[face.column];
}

void Rasterizer::AddTriangle(const Triangle& triangle) {
  const auto snap = [&](float metres) {
    const double cells = static_cast<double>(metres) / layout_.options.cellSize + 0.5;
    const int whole = RoundDown(cells);
    return whole + static_cast<double>(RoundDown((cells - whole) * kCellUnits + 0.5)) / kCellUnits;
  };
  Polygon polygon;
  for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) {
    polygon.vertices[polygon.count++] = {snap(corner.x), snap(corner.z), static_cast<double>(ToHeight(corner.y))};
  }
  const Vec3 normal = Cross(triangle.b - triangle.a, triangle.c - triangle.a);
  // A triangle with no area doesn't collide either.
  if (normal == Vec3(0)) return;
  const double up = static_cast<double>(normal.y) * normal.y;
  const double across = static_cast<double>(normal.x) * normal.x + static_cast<double>(normal.z) * normal.z;
  const bool isWalkable = up >= minNormalYSquared_ * (up + across);

  const auto& [a, b, c] = std::tie(polygon.vertices[0], polygon.vertices[1], polygon.vertices[2]);
  const auto [first, last] = CellsSpanned(std::min({a.z, b.z, c.z}), std::max({a.z, b.z, c.z}));
  const int lastInWindow = corner_.y + window_.high.y - window_.low.y;
  for (int row = std::max(first, corner_.y); row <= std::min(last, lastInWindow); ++row) {
    AddRow(polygon, row, isWalkable);
  }
}

// Keeps what lies on one side of a line along x, or on it.
inline Rasterizer::Polygon Rasterizer::Clip(const Polygon& polygon, double z, double side) {
  Polygon kept;
  const Vertex* from = &polygon.vertices[polygon.count - 1];
  for (int i = 0; i < polygon.count; from = &polygon.vertices[i++]) {
    const Vertex& to = polygon.vertices[i];
    const double before = (from->z - z) * side;
    const double after = (to.z - z) * side;
    if (before * after < 0) {
      const double part = before / (before - after);
      kept.vertices[kept.count++] = {from->x + (to.x - from->x) * part, z, from->y + (to.y - from->y) * part};
    }
    if (after >= 0) kept.vertices[kept.count++] = to;
  }
  return kept;
}

// A convex polygon's extremes in a cell lie on its edges.
inline void Rasterizer::AddEdge(Vertex a, Vertex b, int first, int last) {
  if (a.x > b.x) std::swap(a, b);
  const double perX = b.x > a.x ? 1 / (b.x - a.x) : 0;
  const double zPerX = (b.z - a.z) * perX;
  const double yPerX = (b.y - a.y) * perX;
  const auto pointAt = [&](double x) { return Vertex{x, a.z + zPerX * (x - a.x), a.y + yPerX * (x - a.x)}; };
  for (int cell = std::max(first, RoundUp(a.x) - 1); cell <= std::min(last, RoundDown(b.x)); ++cell) {
    const Vertex from = a.x >= cell ? a : pointAt(cell);
    const Vertex to = b.x <= cell + 1 ? b : pointAt(cell + 1);
    Extent& extent = extents_[cell - corner_.x];
    extent.low = {std::min(extent.low.x, from.x), std::min(extent.low.z, std::min(from.z, to.z)),
                  std::min(extent.low.y, std::min(from.y, to.y))};
    extent.high = {std::max(extent.high.x, to.x), std::max(extent.high.z, std::max(from.z, to.z)),
                   std::max(extent.high.y, std::max(from.y, to.y))};
  }
}

void Rasterizer::AddRow(const Polygon& triangle, int row, bool isWalkable) {
  const Polygon strip = Clip(Clip(triangle, row, 1), row + 1, -1);
  double left = kFarAway;
  double right = -kFarAway;
  for (int i = 0; i < strip.count; ++i) {
    left = std::min(left, strip.vertices[i].x);
    right = std::max(right, strip.vertices[i].x);
  }
  auto [first, last] = CellsSpanned(left, right);
  first = std::max(first, corner_.x);
  last = std::min(last, corner_.x + window_.high.x - window_.low.x);
  if (first > last) return;

  std::fill(extents_.begin() + (first - corner_.x), extents_.begin() + (last - corner_.x + 1),
            Extent{{kFarAway, kFarAway, kFarAway}, {-kFarAway, -kFarAway, -kFarAway}});
  for (int i = 0, before = strip.count - 1; i < strip.count; before = i++) {
    AddEdge(strip.vertices[before], strip.vertices[i], first, last);
  }

  // For each line of samples, the first that is covered and the one after the last.
  std::array<std::pair<int, int>, kSamplesAcross> covered{};
  const auto& [p, q, r] = std::tie(triangle.vertices[0], triangle.vertices[1], triangle.vertices[2]);
  const bool isUpright = (q.x - p.x) * (r.z - p.z) == (q.z - p.z) * (r.x - p.x);
  for (int line = 0; line < kSamplesAcross && !isUpright; ++line) {
    const double z = row + (line + 0.5) / kSamplesAcross;
    double from = kFarAway;
    double to = -kFarAway;
    for (int i = 0, before = 2; i < 3; before = i++) {
      // In the order of z, so that two triangles get the same x on the edge that they share.
      const bool rises = triangle.vertices[before].z < triangle.vertices[i].z;
      const Vertex& a = triangle.vertices[rises ? before : i];
      const Vertex& b = triangle.vertices[rises ? i : before];
      if (z < a.z || z >= b.z) continue;
      const double x = a.x + (b.x - a.x) * ((z - a.z) / (b.z - a.z));
      from = std::min(from, x);
      to = std::max(to, x);
    }
    if (from < to) covered[line] = {RoundUp(from * kSamplesAcross - 0.5), RoundUp(to * kSamplesAcross - 0.5)};
  }

  std::pair<int, int> inAll = covered[0];
  for (const auto& [from, to] : covered) inAll = {std::max(inAll.first, from), std::min(inAll.second, to)};

  for (int cell = first; cell <= last; ++cell) {
    const bool isWhole = cell * kSamplesAcross >= inAll.first && (cell + 1) * kSamplesAcross <= inAll.second;
    unsigned samples = isWhole ? 0xFFFF : 0;
    for (int line = 0; line < kSamplesAcross && !isWhole && !isUpright; ++line) {
      const auto below = [&](int sample) {
        return 1U << std::clamp(sample - cell * kSamplesAcross, 0, kSamplesAcross);
      };
      samples |= (below(covered[line].second) - below(covered[line].first)) << line * kSamplesAcross;
    }
    const Extent& extent = extents_[cell - corner_.x];
    const auto units = [](double part) {
      return static_cast<std::uint8_t>(RoundDown(std::max(part, 0.0) * kCellUnits + 0.5));
    };
    const Height low = RoundDown(extent.low.y + 0.5);
    fragments_.push_back({RoundDown(extent.high.y + 0.5),
                          low,
                          low,
                          {units(extent.low.x - cell), units(extent.low.z - row), units(extent.high.x - cell),
                           units(extent.high.z - row)},
                          static_cast<std::uint16_t>(samples),
                          static_cast<std::uint16_t>(((row - corner_.y) * kMaxWindow + cell - corner_.x) & 0x7FFF),
                          isWalkable});
  }
}

void Rasterizer::Finish() {
  std::fill(first_.begin(), first_.end(), 0);
  for (const Fragment& fragment : fragments_) ++first_[fragment.column + 2];
  for (std::size_t i = 2; i < first_.size(); ++i) first_[i] += first_[i - 1];
  sorted_.resize(fragments_.size());
  for (const Fragment& fragment : fragments_) sorted_[first_[fragment.column + 1]++] = fragment;
  // The order holds all that is read in order, so the result doesn't depend on that of the triangles.
  const auto isAbove = [](const Fragment& a, const Fragment& b) {
    if (a.high != b.high) return a.high > b.high;
    return std::tuple(a.low, a.samples, +a.isWalkable) > std::tuple(b.low, b.samples, +b.isWalkable);
  };
  for (std::size_t column = 0; column + 2 < first_.size(); ++column) {
    if (first_[column + 1] - first_[column] > 1)
      std::sort(sorted_.begin() + first_[column], sorted_.begin() + first_[column + 1], isAbove);
  }
}

}  // namespace butai::nav::detail
