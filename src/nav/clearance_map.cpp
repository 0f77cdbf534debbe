#include "clearance_map.hpp"

#include <algorithm>
#include <cstring>

namespace butai::nav::detail {
namespace {

using TileRow = std::array<std::uint8_t, kWordBits>;

// A bit for each of 64 bytes, set where the byte is not 0.
Word NonZeroBytes(const std::uint8_t* bytes) {
  static_assert(std::endian::native == std::endian::little);
  constexpr Word kLowSeven = 0x7F7F7F7F7F7F7F7F;
  constexpr Word kGatherHighBits = 0x0002040810204081;
  Word bits = 0;
  for (int i = 0; i < kWordBits; i += 8) {
    Word eight = 0;
    std::memcpy(&eight, bytes + i, sizeof eight);
    const Word high = (((eight & kLowSeven) + kLowSeven) | eight) & ~kLowSeven;
    bits |= (high * kGatherHighBits >> 56) << i;
  }
  return bits;
}

// All ones or all zeros. Written with these, the loop over a row has no branches, and compilers vectorise it.
std::uint8_t ByteMask(bool condition) { return condition ? 0xFF : 0; }

}  // namespace

ClearanceMap::ClearanceMap(const GridLayout& layout, int span)
    : layout_(layout),
      span_(span),
      centerOffset_(static_cast<float>(span) / 2 - 1),
      costs_(layout.Size() + 1),
      moves_(layout.Size()),
      mixed_(layout.Size() / kWordBits),
      blocked_(layout.Size() / kWordBits, kAllBits),
      bands_(static_cast<std::size_t>(layout.height / kBandRows + 1) * layout.words),
      tileBands_(static_cast<std::size_t>(layout.TileRows()) * layout.words),
      regions_(layout),
      jumps_(layout) {}

void ClearanceMap::Update(const Cells& cells, const ClearanceMap& base) {
  ListChangedTiles(cells);
  for (const Tile tile : changed_) {
    span_ == 1 ? CopyCosts(cells, tile) : ErodeCosts(cells, base, tile);
    if (UpdateBlocked(tile)) regions_.UpdateTile(blocked_, tile.column, tile.firstRow / kWordBits);
  }
  for (const Tile tile : changed_) {
    UpdateMoves(tile);
    jumps_.UpdateTile(blocked_, mixed_, tile.column, tile.firstRow / kWordBits);
  }
  regions_.FinishUpdate(blocked_);
  jumps_.FinishUpdate(cells.isUniform);
  revision_ = cells.revision;
}

void ClearanceMap::ListChangedTiles(const Cells& cells) {
  // A node reaches span - 1 cells past itself, perhaps into later tiles.
  const int extraTiles = WordsFor(span_ - 1);
  const auto hasChanged = [&](int column, int row) {
    for (int y = row; y <= std::min(row + extraTiles, layout_.TileRows() - 1); ++y) {
      for (int x = column; x <= std::min(column + extraTiles, layout_.words - 1); ++x) {
        if (cells.tileRevisions[y * layout_.words + x] > revision_) return true;
      }
    }
    return false;
  };
  changed_.clear();
  for (int row = 0; row * kWordBits <= layout_.height; ++row) {
    const int firstRow = std::max(row * kWordBits, 1);
    const int lastRow = std::min((row + 1) * kWordBits - 1, layout_.height);
    for (int column = 0; column < layout_.words; ++column) {
      if (hasChanged(column, row)) changed_.push_back({column, firstRow, lastRow});
    }
  }
}

void ClearanceMap::CopyCosts(const Cells& cells, Tile tile) {
  for (int y = tile.firstRow; y <= tile.lastRow; ++y) {
    const unsigned first = layout_.Index(Node{tile.column * kWordBits, y});
    std::memcpy(&costs_[first], &cells.costs[first], kWordBits);
  }
}

void ClearanceMap::ErodeCosts(const Cells& cells, const ClearanceMap& base, Tile tile) {
  const int firstX = tile.column * kWordBits;
  const int lastX = std::min(firstX + kWordBits - 1, layout_.width + 1 - span_);
  const int toMiddle = (span_ - 1) / 2 * (layout_.stride + 1);
  const int across = span_ % 2 == 0 ? 1 : 0;
  const int down = across * layout_.stride;
  // For each column, how many rows in a run, from this one down, have `span` free cells.
  std::array<int, kWordBits> freeRows{};
  for (int y = std::min(tile.lastRow + span_ - 1, layout_.height); y >= tile.firstRow; --y) {
    int wall = -1;
    for (int x = firstX; x <= lastX; ++x) {
      if (wall < x) wall = static_cast<int>(NextSet(base.BlockedRow(y), x));
      int& rows = freeRows[x - firstX];
      rows = wall - x >= span_ ? rows + 1 : 0;
      if (y > tile.lastRow) continue;
      const unsigned index = layout_.Index(Node{x, y});
      costs_[index] = 0;
      if (rows < span_) continue;
      const std::uint8_t* middle = &cells.costs[index + toMiddle];
      costs_[index] = std::max({middle[0], middle[across], middle[down], middle[down + across]});
    }
  }
}

bool ClearanceMap::UpdateBlocked(Tile tile) {
  bool changed = false;
  Word& tileBand = tileBands_[tile.firstRow / kWordBits * layout_.words + tile.column] = 0;
  for (int y = tile.firstRow; y <= tile.lastRow; ++y) {
    const std::size_t at = y * layout_.words + tile.column;
    const Word blocked = ~NonZeroBytes(&costs_[at * kWordBits]);
    changed = changed || blocked != blocked_[at];
    blocked_[at] = blocked;
    tileBand |= blocked;
    Word& band = bands_[y / kBandRows * layout_.words + tile.column];
    band = y == tile.firstRow || y % kBandRows == 0 ? blocked : band | blocked;
  }
  return changed;
}

void ClearanceMap::UpdateMoves(Tile tile) {
  for (int y = tile.firstRow; y <= tile.lastRow; ++y) {
    const unsigned first = layout_.Index(Node{tile.column * kWordBits, y});
    const std::uint8_t* here = &costs_[first];
    const std::uint8_t* below = here + layout_.stride;
    // Row 0 is all wall, and has nothing before it that x - 1 could read.
    static constexpr std::array<std::uint8_t, kWordBits + 2> kWalls{};
    const std::uint8_t* above = y == 1 ? &kWalls[1] : here - layout_.stride;
    TileRow moves;
    TileRow mixed;
    for (int x = 0; x < kWordBits; ++x) {
      const std::uint8_t cost = here[x];
      const auto isFree = [](std::uint8_t other) { return ByteMask(other != 0); };
      const auto differs = [&](std::uint8_t other) { return isFree(other) & ByteMask(other != cost); };
      const std::uint8_t right = isFree(here[x + 1]);
      const std::uint8_t down = isFree(below[x]);
      const std::uint8_t left = isFree(here[x - 1]);
      const std::uint8_t up = isFree(above[x]);
      const int straight = (right & 1) | (down & 4) | (left & 16) | (up & 64);
      const int diagonal = (right & down & isFree(below[x + 1]) & 2) | (down & left & isFree(below[x - 1]) & 8) |
                           (left & up & isFree(above[x - 1]) & 32) | (up & right & isFree(above[x + 1]) & 128);
      moves[x] = static_cast<std::uint8_t>((straight | diagonal) & isFree(cost));
      mixed[x] = static_cast<std::uint8_t>((differs(above[x - 1]) | differs(above[x]) | differs(above[x + 1]) |
                                            differs(here[x - 1]) | differs(here[x + 1]) | differs(below[x - 1]) |
                                            differs(below[x]) | differs(below[x + 1])) &
                                           isFree(cost));
    }
    std::memcpy(&moves_[first], moves.data(), kWordBits);
    mixed_[first / kWordBits] = NonZeroBytes(mixed.data());
  }
}

}  // namespace butai::nav::detail
