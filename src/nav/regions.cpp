#include "regions.hpp"

#include <algorithm>
#include <numeric>
#include <span>

namespace butai::nav::detail {
namespace {

// Disjoint sets, in which each member points to an earlier one.
template <class Index>
void Unite(std::span<Index> parents, Index a, Index b) {
  const auto rootOf = [&](Index member) {
    while (parents[member] != member) member = parents[member] = parents[parents[member]];
    return member;
  };
  a = rootOf(a);
  b = rootOf(b);
  parents[std::max(a, b)] = std::min(a, b);
}

template <class Index>
void PointToRoots(std::span<Index> parents) {
  for (Index& parent : parents) parent = parents[parent];
}

}  // namespace

Regions::Regions(const GridLayout& layout)
    : layout_(layout), tiles_(static_cast<std::size_t>(layout.TileRows()) * layout.words) {}

void Regions::UpdateTile(const Bits& blocked, int column, int row) {
  Tile& tile = tiles_[row * layout_.words + column];
  std::array<Word, kWordBits> free{};
  std::uint32_t count = 0;
  for (int y = 0; y < kWordBits; ++y) {
    if (row * kWordBits + y <= layout_.height) free[y] = ~blocked[(row * kWordBits + y) * layout_.words + column];
    tile.runsBefore[y] = static_cast<std::uint16_t>(count);
    count += CountBits(RunStarts(free[y]));
  }
  const auto runAt = [&](int x, int y) {
    return static_cast<Part>(tile.runsBefore[y] + CountBits(RunStarts(free[y]) & MaskUpTo(x)) - 1);
  };

  std::array<Part, kMaxRuns> memory;
  const std::span<Part> roots = std::span(memory).first(count);
  std::iota(roots.begin(), roots.end(), Part{0});
  // A diagonal move needs both nodes beside it, so straight moves alone decide what is joined.
  for (int y = 1; y < kWordBits; ++y) {
    for (Word joins = RunStarts(free[y] & free[y - 1]); joins != 0; joins &= joins - 1)
      Unite(roots, runAt(std::countr_zero(joins), y - 1), runAt(std::countr_zero(joins), y));
  }
  PointToRoots(roots);

  // Parts are numbered in order round the edge, so that an edit inside the tile seldom changes their numbers.
  constexpr Part kNoPart = 0xFFFF;
  tile.partOfRun.assign(count, kNoPart);
  Part parts = 0;
  const auto number = [&](Part run) {
    if (tile.partOfRun[roots[run]] == kNoPart) tile.partOfRun[roots[run]] = parts++;
    tile.partOfRun[run] = tile.partOfRun[roots[run]];
  };
  for (int y = 0; y < kWordBits; ++y) {
    const Word onEdge =
        y == 0 || y == kWordBits - 1 ? RunStarts(free[y]) : free[y] & (Word{1} | Word{1} << (kWordBits - 1));
    for (Word left = onEdge; left != 0; left &= left - 1) number(runAt(std::countr_zero(left), y));
  }
  haveJoinsChanged_ = std::exchange(tile.edgeParts, parts) != parts || haveJoinsChanged_;
  for (std::uint32_t run = 0; run < count; ++run) number(static_cast<Part>(run));
  tilesToJoin_.insert(tilesToJoin_.end(),
                      {{column, row}, {std::max(column - 1, 0), row}, {column, std::max(row - 1, 0)}});
}

void Regions::UpdateJoins(const Bits& blocked, int column, int row) {
  const auto keep = [&](Joins& stored) {
    std::ranges::sort(joins_);
    joins_.erase(std::ranges::unique(joins_).begin(), joins_.end());
    haveJoinsChanged_ = haveJoinsChanged_ || stored != joins_;
    stored = joins_;
    joins_.clear();
  };
  const auto join = [&](Node a, Node b) {
    const std::pair parts(PartAt(blocked, a), PartAt(blocked, b));
    if (joins_.empty() || joins_.back() != parts) joins_.push_back(parts);
  };
  Tile& tile = tiles_[row * layout_.words + column];
  const Node last{column * kWordBits + kWordBits - 1, row * kWordBits + kWordBits - 1};
  const auto freeAt = [&](int word, int y) {
    return word < layout_.words && y <= layout_.height ? ~blocked[y * layout_.words + word] : 0;
  };
  for (int y = row * kWordBits; y <= last.y; ++y) {
    if ((freeAt(column, y) >> (kWordBits - 1) & freeAt(column + 1, y)) != 0) join({last.x, y}, {last.x + 1, y});
  }
  keep(tile.right);
  for (Word left = RunStarts(freeAt(column, last.y) & freeAt(column, last.y + 1)); left != 0; left &= left - 1) {
    const int x = column * kWordBits + std::countr_zero(left);
    join({x, last.y}, {x, last.y + 1});
  }
  keep(tile.down);
}

void Regions::JoinParts() {
  std::uint32_t count = 0;
  for (Tile& tile : tiles_) tile.firstPart = std::exchange(count, count + tile.edgeParts);
  regions_.resize(count);
  std::iota(regions_.begin(), regions_.end(), 0U);
  for (std::size_t index = 0; index < tiles_.size(); ++index) {
    const Tile& tile = tiles_[index];
    for (const auto& [own, other] : tile.right)
      Unite(std::span(regions_), tile.firstPart + own, tiles_[index + 1].firstPart + other);
    for (const auto& [own, other] : tile.down)
      Unite(std::span(regions_), tile.firstPart + own, tiles_[index + layout_.words].firstPart + other);
  }
  PointToRoots(std::span(regions_));
}

void Regions::FinishUpdate(const Bits& blocked) {
  std::ranges::sort(tilesToJoin_, {}, [](Node tile) { return std::pair(tile.y, tile.x); });
  tilesToJoin_.erase(std::ranges::unique(tilesToJoin_).begin(), tilesToJoin_.end());
  for (const Node tile : tilesToJoin_) UpdateJoins(blocked, tile.x, tile.y);
  tilesToJoin_.clear();
  if (std::exchange(haveJoinsChanged_, false)) JoinParts();
}

}  // namespace butai::nav::detail
