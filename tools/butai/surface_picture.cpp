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

SurfacePlan::SurfacePlan(const collision::TriangleMesh& mesh, const WalkableSurface& walkable,
                         std::optional<float> below)
    : mesh_(mesh),
      walkable_(walkable),
      below_(below),
      cellSize_(walkable.surface.Options().cellSize),
      links_(walkable.surface.Links(walkable.agent)) {
  // The bounds pass through the centres of cells.
  const collision::Aabb bounds = walkable.surface.Bounds();
  origin_ = ToGround(bounds.low) - cellSize_ / 2;
  const auto cellOf = [&](Vec3 point) { return nav::CellAt((ToGround(point) - origin_) / cellSize_); };
  width_ = cellOf(bounds.high).x + 1;
  depth_ = cellOf(bounds.high).y + 1;
  std::vector<Floor> cramped;
  for (const nav::SurfaceCell& cell : walkable.surface.Cells(collision::Expand(bounds, cellSize_), walkable.agent)) {
    std::vector<Floor>& list = cell.cost == nav::kWall ? cramped : floors_;
    list.push_back({cellOf(cell.center).y * width_ + cellOf(cell.center).x, cell.center.y, cell.region});
  }
  std::ranges::sort(floors_, {}, [](const Floor& floor) { return std::pair(floor.column, floor.height); });
  LeaveOutCeilings();
  if (below_) KeepHighestFloors(cramped);
  std::erase_if(links_, [&](const nav::LinkStep& link) { return !ShowsAnEnd(link.from, link.to); });
  FindHeightRange();
}

float SurfacePlan::Top() const {
  // The key rounds heights to 0.1 m, and a height that is read off it must include its floor.
  constexpr float kRounding = 0.049f;
  return below_ ? *below_ + kRounding : std::numeric_limits<float>::infinity();
}

Vec3 SurfacePlan::CenterOf(const Floor& floor) const {
  return FromGround(origin_ + nav::CenterOf({floor.column % width_, floor.column / width_}) * cellSize_, floor.height);
}

std::span<const SurfacePlan::Floor> SurfacePlan::FloorsAt(const std::vector<Floor>& floors, Vec2 point) const {
  const nav::Cell cell = nav::CellAt((point - origin_) / cellSize_);
  if (cell.x < 0 || cell.y < 0 || cell.x >= width_ || cell.y >= depth_) return {};
  const auto column = std::ranges::equal_range(floors, cell.y * width_ + cell.x, {}, &Floor::column);
  return {column.begin(), column.end()};
}

// A floor with no room for the agent, such as the rim of a deck, still hides what is under it.
void SurfacePlan::KeepHighestFloors(const std::vector<Floor>& cramped) {
  const Ceilings ceilings(mesh_);
  tops_ = floors_;
  for (const Floor& floor : cramped) {
    if (floor.height <= Top() && !ceilings.IsAt(CenterOf(floor), cellSize_)) tops_.push_back(floor);
  }
  std::erase_if(tops_, [&](const Floor& floor) { return floor.height > Top(); });
  std::ranges::sort(tops_, {}, [](const Floor& floor) { return std::pair(floor.column, -floor.height); });
  tops_.erase(std::ranges::unique(tops_, {}, &Floor::column).begin(), tops_.end());
  std::erase_if(floors_, [&](const Floor& floor) {
    const auto top = std::ranges::lower_bound(tops_, floor.column, {}, &Floor::column);
    return floor.height > Top() || floor.height < top->height;
  });
}

bool SurfacePlan::Shows(Vec3 point) const {
  // A floor that is less than this above a point is a step or a slope that it stands on.
  constexpr float kMinCoverHeight = 1;
  const std::span<const Floor> top = FloorsAt(tops_, ToGround(point));
  return point.y <= Top() + kDrawnGroundTolerance && (top.empty() || top[0].height < point.y + kMinCoverHeight);
}

std::vector<std::pair<Vec2, Vec2>> SurfacePlan::ShownParts(std::span<const Vec3> route) const {
  std::vector<std::pair<Vec2, Vec2>> lines;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const int pieces = 1 + static_cast<int>(2 * Distance(route[i - 1], route[i]) / cellSize_);
    const auto along = [&](float piece) {
      return route[i - 1] + (route[i] - route[i - 1]) * (piece / static_cast<float>(pieces));
    };
    bool wasShown = false;
    for (int piece = 0; piece < pieces; ++piece) {
      const auto start = static_cast<float>(piece);
      const bool isShown = Shows(along(start + 0.5f));
      if (isShown && !wasShown) lines.emplace_back(ToGround(along(start)), Vec2{});
      if (isShown) lines.back().second = ToGround(along(start + 1));
      wasShown = isShown;
    }
  }
  return lines;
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
    verdict = verdict && ceilings.IsAt(CenterOf(floor), cellSize_);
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
  Draw(picture);
  return picture;
}

void SurfacePlan::Draw(Picture& picture) const {
  DrawMesh(picture, mesh_, Top());
  const float range = std::max(highest_ - lowest_, kMinHeightRange);
  picture.DrawPixels([&](Vec2 point) {
    const std::span<const Floor> column = FloorsAt(floors_, point);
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
  if (below_) picture.AddToKey({0, 0}, "cut off above y = " + text::FormatNumber(*below_));
  AddMeshToKey(picture, mesh_, below_.value_or(Top()));
  const auto label = [&](float height) {
    return (showsReach_ ? "the start can reach, at y = " : "walkable at y = ") +
           text::FormatNumber(std::round(height * 10) / 10);
  };
  if (lowest_ <= highest_) picture.AddToKey(PaintForFloor(0), label(lowest_));
  if (highest_ - lowest_ >= kMinHeightRange) picture.AddToKey(PaintForFloor(1), label(highest_));
  if (std::ranges::any_of(floors_, &Floor::isCutOff)) picture.AddToKey(kCutOffPaint, "the start can't reach");
  if (std::ranges::adjacent_find(floors_, {}, &Floor::column) != floors_.end())
    picture.AddToKey({0, 0}, "stripes: floor above floor; see --png-below Y");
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
