#include "surface_picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>

#include "mesh_picture.hpp"
#include "reach.hpp"
#include "text/numbers.hpp"

namespace butai::tool {
namespace {

constexpr Paint kDropPaint{0xE8590C};
constexpr Paint kJumpPaint{0xB5179E};
constexpr Paint kCutOffPaint{0xF2A0B4};
constexpr float kStripePixels = 6;
// Floors that differ by less than this are not spread over all the colours.
constexpr float kMinHeightRange = 1;

// From dark green at the lowest, at 0, to yellow at the highest, at 1.
Paint PaintForFloor(float part) {
  const auto mix = [&](float low, float high) { return static_cast<std::uint32_t>(Lerp(low, high, part)); };
  return {mix(20, 250) << 16 | mix(125, 235) << 8 | mix(85, 70)};
}

Paint PaintForLink(nav::LinkKind kind) { return kind == nav::LinkKind::Drop ? kDropPaint : kJumpPaint; }

}  // namespace

SurfacePlan::SurfacePlan(const collision::TriangleMesh& mesh, const WalkableSurface& walkable)
    : mesh_(mesh),
      walkable_(walkable),
      cellSize_(walkable.surface.Options().cellSize),
      links_(walkable.surface.Links(walkable.agent)) {
  // The bounds pass through the centres of cells.
  const collision::Aabb bounds = walkable.surface.Bounds();
  origin_ = ToGround(bounds.low) - cellSize_ / 2;
  const auto cellOf = [&](Vec3 point) { return nav::CellAt((ToGround(point) - origin_) / cellSize_); };
  width_ = cellOf(bounds.high).x + 1;
  depth_ = cellOf(bounds.high).y + 1;
  for (const nav::SurfaceCell& cell : walkable.surface.Cells(collision::Expand(bounds, cellSize_), walkable.agent)) {
    if (cell.cost == nav::kWall) continue;
    floors_.push_back({cellOf(cell.center).y * width_ + cellOf(cell.center).x, cell.center.y, cell.region});
  }
  std::ranges::sort(floors_, {}, [](const Floor& floor) { return std::pair(floor.column, floor.height); });
  LeaveOutCeilings();
  FindHeightRange();
}

void SurfacePlan::MarkReachFrom(Vec3 start) {
  const std::set<std::uint32_t> reached = RegionsReachedFrom(walkable_, start);
  for (Floor& floor : floors_) floor.isCutOff = !reached.contains(floor.region);
  showsReach_ = true;
  FindHeightRange();
}

// With no floor to colour by height, the lowest is above the highest.
void SurfacePlan::FindHeightRange() {
  lowest_ = std::numeric_limits<float>::infinity();
  highest_ = -lowest_;
  for (const Floor& floor : floors_) {
    if (floor.isCutOff) continue;
    lowest_ = std::min(lowest_, floor.height);
    highest_ = std::max(highest_, floor.height);
  }
}

// The back of a ceiling, or of a level's underside, can be walked on, but would hide the rooms.
void SurfacePlan::LeaveOutCeilings() {
  const Ceilings ceilings(mesh_);
  std::map<std::uint32_t, bool> isCeiling;
  for (std::size_t i = 0; i < floors_.size(); ++i) {
    const Floor& floor = floors_[i];
    const auto sharesColumn = [&](std::size_t other) {
      return other < floors_.size() && floors_[other].column == floor.column;
    };
    if (!sharesColumn(i - 1) && !sharesColumn(i + 1)) continue;
    bool& verdict = isCeiling.try_emplace(floor.region, true).first->second;
    const Vec2 center = origin_ + nav::CenterOf({floor.column % width_, floor.column / width_}) * cellSize_;
    verdict = verdict && ceilings.IsAt(FromGround(center, floor.height), cellSize_);
  }
  std::erase_if(floors_, [&](const Floor& floor) {
    const auto found = isCeiling.find(floor.region);
    return found != isCeiling.end() && found->second;
  });
}

Picture SurfacePlan::DrawWithMesh() const {
  constexpr float kMargin = 0.5f;
  const collision::Aabb box = collision::Expand(mesh_.Bounds(), kMargin);
  Picture picture({std::floor(box.low.x), std::floor(box.low.z)}, {std::ceil(box.high.x), std::ceil(box.high.z)});
  DrawMesh(picture, mesh_);
  Draw(picture);
  return picture;
}

void SurfacePlan::Draw(Picture& picture) const {
  const float range = std::max(highest_ - lowest_, kMinHeightRange);
  picture.DrawPixels([&](Vec2 point) {
    const nav::Cell cell = nav::CellAt((point - origin_) / cellSize_);
    if (cell.x < 0 || cell.y < 0 || cell.x >= width_ || cell.y >= depth_) return Paint{0, 0};
    const auto column = std::ranges::equal_range(floors_, cell.y * width_ + cell.x, {}, &Floor::column);
    if (column.empty()) return Paint{0, 0};
    const Vec2 pixel = (point - origin_) * picture.PixelsPerMetre();
    const auto stripe = static_cast<std::ptrdiff_t>((pixel.x + pixel.y) / kStripePixels);
    const Floor& floor = column[stripe % std::ssize(column)];
    return floor.isCutOff ? kCutOffPaint : PaintForFloor((floor.height - lowest_) / range);
  });
  for (const nav::LinkStep& link : links_) DrawLink(picture, link, 2);
}

void SurfacePlan::AddRulersAndKey(Picture& picture) const {
  picture.AddRulers();
  AddMeshToKey(picture, mesh_);
  const auto label = [&](float height) {
    return (showsReach_ ? "the start can reach, at y = " : "walkable at y = ") +
           text::FormatNumber(std::round(height * 10) / 10);
  };
  if (lowest_ <= highest_) picture.AddToKey(PaintForFloor(0), label(lowest_));
  if (highest_ - lowest_ >= kMinHeightRange) picture.AddToKey(PaintForFloor(1), label(highest_));
  if (std::ranges::any_of(floors_, &Floor::isCutOff)) picture.AddToKey(kCutOffPaint, "the start can't reach");
  if (std::ranges::adjacent_find(floors_, {}, &Floor::column) != floors_.end())
    picture.AddToKey({0, 0}, "stripes: floor above floor");
  for (const nav::LinkKind kind : {nav::LinkKind::Drop, nav::LinkKind::Jump}) {
    if (const auto count = std::ranges::count(links_, kind, &nav::LinkStep::kind); count > 0)
      picture.AddToKey(PaintForLink(kind), std::string(ToString(kind)) + " x " + std::to_string(count));
  }
}

void DrawLink(Picture& picture, const nav::LinkStep& link, float width) {
  picture.DrawLine(ToGround(link.from), ToGround(link.to), PaintForLink(link.kind), width);
  picture.DrawDot(ToGround(link.to), PaintForLink(link.kind), width);
}

}  // namespace butai::tool
