#include "tile_baker.hpp"

#include <algorithm>

#include "bits.hpp"

namespace butai::nav::detail {
namespace {

// Heights that differ by no more than this are one height, rounded twice.
constexpr Height kHeightTolerance = 2;
// Of a cell's 16 samples, a floor needs this many to be walkable, and half of all to be covered by anything.
constexpr int kMinWalkableSamples = 4;
constexpr int kHalfOfSamples = 8;

std::uint64_t HashOf(const FloorTile& tile, std::size_t index) {
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < tile.floors.size(); ++i) {
    const Floor& floor = tile.floors[i];
    std::int64_t links = floor.column << 16 | floor.rise;
    for (const NodeId other : tile.neighbours[i]) {
      links = links * 31 + (other == kNoNode ? -1 : TileOf(other) == index ? static_cast<int>(IndexOf(other)) : -2);
    }
    hash = MixHash(MixHash(hash, std::int64_t{floor.height} * 0x10001 + floor.ceiling), links);
  }
  for (const Boundary& boundary : tile.boundaries) hash = MixHash(hash, boundary.box.Packed());
  for (const StepUp& step : tile.steps) hash = MixHash(hash, step.floor * 0x10000LL + step.rise);
  for (const SolidSpan& solid : tile.solids)
    hash = MixHash(MixHash(hash, std::int64_t{solid.top} * 0x10001 + solid.bottom), solid.box.Packed());
  return hash;
}

}  // namespace

TileBaker::TileBaker(const SurfaceLayout& layout, const RasterInput& input)
    : layout_(layout), input_(input), rasterizer_(layout) {}

std::shared_ptr<FloorTile> TileBaker::Bake(std::size_t tile, std::span<const std::uint32_t> parts) {
  const Block cells = layout_.CellsOf(tile);
  tile_ = tile;
  window_ = cells.Grown(1);
  rasterizer_.Begin(window_);
  for (const std::uint32_t part : parts) rasterizer_.Add(input_, part);
  rasterizer_.Finish();

  auto result = std::make_shared<FloorTile>();
  const SurfaceOptions& options = layout_.options;
  const bool keepsSolids = options.dropHeight > 0 || options.jumpDistance > 0 || options.jumpHeight > 0;
  if (keepsSolids) result->firstSolid.push_back(0);
  floors_.clear();
  firstFloor_.assign(1, 0);
  std::size_t count = 0;
  for (int y = window_.low.y; y <= window_.high.y; ++y) {
    for (int x = window_.low.x; x <= window_.high.x; ++x) {
      const bool isOwn = cells.Contains({x, y});
      ReadColumn({x, y}, isOwn && keepsSolids ? result.get() : nullptr);
      if (!isOwn) continue;
      count += FloorsAt({x, y}).size();
      if (count > kMaxFloorsPerTile) return nullptr;
      result->firstFloor[SurfaceLayout::ColumnAt({x, y}) + 1] = static_cast<std::uint16_t>(count);
    }
  }
  result->floors.reserve(count);
  result->neighbours.reserve(count);
  for (int y = cells.low.y; y <= cells.high.y; ++y) {
    for (int x = cells.low.x; x <= cells.high.x; ++x) AddFloors({x, y}, *result);
  }
  result->hash = HashOf(*result, tile);
  return result;
}

// Solids that are less than a step apart are one, so that an open stair's treads don't roof each other.
void TileBaker::ReadColumn(Node cell, FloorTile* keepsSolids) {
  Height ceiling = kNoCeiling;
  ForEachSolid(rasterizer_.Column(cell), layout_.step + kHeightTolerance,
               [&](std::span<const Fragment> solid, Height bottom) {
                 AddFloorOn(solid, ceiling);
                 ceiling = bottom;
                 if (keepsSolids == nullptr) return;
                 SolidSpan span{bottom, solid.front().high, {}};
                 for (const Fragment& fragment : solid) {
                   if (!fragment.isWalkable || fragment.high + layout_.step >= span.top) span.box.Include(fragment.box);
                 }
                 keepsSolids->solids.push_back(span);
               });
  std::reverse(floors_.begin() + firstFloor_.back(), floors_.end());
  firstFloor_.push_back(static_cast<std::uint32_t>(floors_.size()));
  if (keepsSolids != nullptr) keepsSolids->firstSolid.push_back(static_cast<std::uint32_t>(keepsSolids->solids.size()));
}

// A floor is the walkable fragments that can be seen from above, down to the first that is more than a step away.
void TileBaker::AddFloorOn(std::span<const Fragment> solid, Height ceiling) {
  const Height step = layout_.step + kHeightTolerance;
  const Height top = solid.front().high;
  const auto highest = std::find_if(solid.begin(), solid.end(), [](const Fragment& f) { return f.isWalkable != 0; });
  if (highest == solid.end()) return;
  const Height height = highest->high;
  const Height deepest = height - std::max(step, 2 * layout_.slopeRise);
  Height low = highest->low;
  Height runTop = height;
  // A round body meets a slope that starts at a lip a little way up, so the lip is that much higher to it.
  const auto entry = [&] { return low + std::min(runTop - low, step / 4); };
  Height innerRise = top - height;
  unsigned walkable = 0;
  unsigned covered = 0;
  for (const Fragment& fragment : solid) {
    const bool isPastLip = fragment.high + kHeightTolerance < low;
    // A slope that runs on under the lip has its highest point out of sight.
    const Height foot = (fragment.samples & covered) != 0 ? (fragment.low + fragment.high) / 2 : fragment.high;
    if (fragment.high < deepest || (isPastLip && foot < entry() - step)) break;
    const unsigned seen = fragment.samples & ~covered;
    // A sliver between the samples counts if it carries the slope on.
    const bool isPart = seen != 0 || (fragment.samples == 0 && fragment.high + kHeightTolerance >= low);
    if (fragment.isWalkable && isPart) {
      if (isPastLip) {
        innerRise = std::max(innerRise, entry() - foot);
        runTop = fragment.high;
      }
      low = std::min(low, fragment.low);
      walkable |= seen;
    }
    covered |= fragment.samples;
  }
  const auto samples = static_cast<int>(CountBits(walkable));
  if (samples < kMinWalkableSamples || static_cast<int>(CountBits(covered)) < kHalfOfSamples) return;
  // Something steep stands on it. It may be a bump, or a thin edge that is no higher than a step from anywhere.
  if (top - height > std::max(step / 3, kHeightTolerance) && top - low > step) return;
  floors_.push_back({height, low, top, entry(), ceiling, std::min(innerRise, step) - kHeightTolerance, samples});
}

inline std::span<const TileBaker::FoundFloor> TileBaker::FloorsAt(Node cell) const {
  const int column = (cell.y - window_.low.y) * Rasterizer::kMaxWindow + cell.x - window_.low.x;
  return std::span(floors_).subspan(firstFloor_[column], firstFloor_[column + 1] - firstFloor_[column]);
}

// The height of the step from one floor to its neighbour: 0 for a slope, and for a step down.
inline Height TileBaker::RiseBetween(const FoundFloor& from, const FoundFloor& to) {
  if (to.low <= from.height + kHeightTolerance) return 0;
  return std::min(to.entry - from.low, to.height - from.height) - kHeightTolerance;
}

// Of the floors to which one can step, the one with the highest opening; -1 if there is none.
inline int TileBaker::BestStep(const FoundFloor& from, std::span<const FoundFloor> others) const {
  int best = -1;
  Height widest = 0;
  for (std::size_t i = 0; i < others.size(); ++i) {
    const FoundFloor& other = others[i];
    const Height opening = std::min(from.ceiling, other.ceiling) - std::max(from.height, other.height);
    if (opening <= widest || std::max(RiseBetween(from, other), RiseBetween(other, from)) > layout_.step) continue;
    widest = opening;
    best = static_cast<int>(i);
  }
  return best;
}

void TileBaker::AddFloors(Node cell, FloorTile& tile) const {
  const std::span<const FoundFloor> here = FloorsAt(cell);
  for (std::size_t layer = 0; layer < here.size(); ++layer) {
    const FoundFloor& floor = here[layer];
    Neighbours neighbours{kNoNode, kNoNode, kNoNode, kNoNode};
    bool isAtLedge = false;
    Height rise = floor.innerRise;
    // A thin edge lifts a body that walks over it, unless it is just the riser of the next floor.
    Height height = floor.top;
    for (int direction = 0; direction < 8; direction += 2) {
      const Node next = Step(cell, direction);
      const std::span<const FoundFloor> others = FloorsAt(next);
      const int best = BestStep(floor, others);
      // Both must choose each other, so that every step can be taken back.
      const bool isMutual = best >= 0 && (here.size() == 1 || BestStep(others[best], here) == static_cast<int>(layer));
      if (isMutual && layout_.AllCells().Contains(next)) {
        rise = std::max(rise, RiseBetween(others[best], floor));
        if (others[best].height + kHeightTolerance >= floor.top) height = floor.height;
        const std::size_t nextTile = layout_.TileAt(next);
        neighbours[direction / 2] =
            MakeNodeId(nextTile, best + (nextTile == tile_ ? tile.firstFloor[SurfaceLayout::ColumnAt(next)] : 0));
        continue;
      }
      Boundary& boundary = tile.boundaries.emplace_back(BoundaryOf(floor, cell, direction));
      boundary.floor = static_cast<std::uint16_t>(tile.floors.size());
      isAtLedge = isAtLedge || (boundary.offsetX == 0 && boundary.offsetZ == 0);
    }
    if (rise > 0)
      tile.steps.push_back({static_cast<std::uint16_t>(tile.floors.size()), static_cast<std::uint16_t>(rise)});
    tile.floors.push_back({height, floor.ceiling, static_cast<std::uint16_t>(std::min(height - floor.low, 0xFFFF)),
                           static_cast<std::uint16_t>(SurfaceLayout::ColumnAt(cell) & 0x7FFF), isAtLedge});
    tile.neighbours.push_back(neighbours);
  }
}

Boundary TileBaker::BoundaryOf(const FoundFloor& floor, Node cell, int direction) const {
  CellBox wall;
  bool hasFoot = false;
  for (const Fragment& fragment : rasterizer_.Column(Step(cell, direction))) {
    if (fragment.high < floor.low - layout_.step) break;
    hasFoot = hasFoot || fragment.bottom <= floor.height + layout_.step;
    if (fragment.high > floor.low + layout_.step && fragment.bottom < floor.ceiling) wall.Include(fragment.box);
  }
  const int x = kStepX[direction];
  const int z = kStepY[direction];
  if (hasFoot && !wall.IsEmpty()) return {0, static_cast<std::int8_t>(x), static_cast<std::int8_t>(z), wall};
  // A ledge is a line across the floor's own cell, as far out as the floor covers.
  const int out = std::max(floor.samples - kHalfOfSamples, 0) * kCellUnits / (2 * kHalfOfSamples);
  const auto at = static_cast<std::uint8_t>(kCellUnits / 2 + (x + z) * out);
  return {0, 0, 0, x != 0 ? CellBox{at, 0, at, kCellUnits} : CellBox{0, at, kCellUnits, at}};
}

}  // namespace butai::nav::detail
