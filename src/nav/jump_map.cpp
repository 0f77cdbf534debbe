#include "jump_map.hpp"

#include <algorithm>
#include <utility>

namespace butai::nav::detail {
namespace {

constexpr int kRight = 0;
constexpr int kDown = 2;
constexpr int kLeft = 4;
constexpr int kUpward = 6;

// Swaps the off-diagonal halves of the square, then of its quarters, and so on.
void Transpose(std::array<Word, kWordBits>& square) {
  Word mask = 0x00000000FFFFFFFF;
  for (int half = kWordBits / 2; half != 0; half /= 2, mask ^= mask << half) {
    for (int block = 0; block < kWordBits; block += 2 * half) {
      for (int row = block; row < block + half; ++row) {
        const Word swapped = ((square[row] >> half) ^ square[row + half]) & mask;
        square[row] ^= swapped << half;
        square[row + half] ^= swapped;
      }
    }
  }
}

// For word `i`, which is not in the first line or the last. Those are all wall, as is the first and last bit of each
// line.
void FindStops(const Bits& blocked, const Bits& mixed, std::size_t wordsPerLine, std::size_t i, Bits& forward,
               Bits& backward) {
  const auto pastWall = [&](std::size_t at) {
    return ~blocked[at] & (blocked[at] << 1 | (at > 0 ? blocked[at - 1] >> (kWordBits - 1) : 1));
  };
  const auto beforeWall = [&](std::size_t at) {
    return ~blocked[at] &
           (blocked[at] >> 1 | (at + 1 < blocked.size() ? blocked[at + 1] : kAllBits) << (kWordBits - 1));
  };
  forward[i] = blocked[i] | mixed[i] | pastWall(i - wordsPerLine) | pastWall(i + wordsPerLine);
  backward[i] = blocked[i] | mixed[i] | beforeWall(i - wordsPerLine) | beforeWall(i + wordsPerLine);
}

}  // namespace

// Collects the jumps from one node.
class JumpMap::Scanner {
 public:
  Scanner(const JumpMap& map, const std::uint8_t* moves, Node origin, std::vector<Jump>& jumps)
      : map_(map), moves_(moves), origin_(origin), low_(origin), high_(origin), jumps_(jumps) {}

  Successors Scan(unsigned directions) {
    jumps_.clear();
    if (Has(directions, kRight)) Straight<kRight>(origin_, 0);
    if (Has(directions, kDown)) Straight<kDown>(origin_, 0);
    if (Has(directions, kLeft)) Straight<kLeft>(origin_, 0);
    if (Has(directions, kUpward)) Straight<kUpward>(origin_, 0);
    if (Has(directions, 1)) Diagonal<1>();
    if (Has(directions, 3)) Diagonal<3>();
    if (Has(directions, 5)) Diagonal<5>();
    if (Has(directions, 7)) Diagonal<7>();
    return {{PackedNode::Of(low_), PackedNode::Of(high_)}, jumps_};
  }

 private:
  template <int Direction>
  void Straight(Node from, std::uint32_t cost) {
    const unsigned steps = map_.RayLength(from, Direction);
    const Node end = Step(from, Direction, static_cast<int>(steps));
    if (Direction == kRight) high_.x = std::max(high_.x, end.x);
    if (Direction == kDown) high_.y = std::max(high_.y, end.y);
    if (Direction == kLeft) low_.x = std::min(low_.x, end.x);
    if (Direction == kUpward) low_.y = std::min(low_.y, end.y);
    if (IsSet(map_.rows_.data(), map_.layout_.Index(end))) return;
    jumps_.push_back({map_.CornerAt(end) * 4 + Direction / 2, cost + steps * static_cast<std::uint32_t>(kStraightCost),
                      PackedNode::Of(end)});
  }

  template <int Direction>
  void Diagonal() {
    Node node = origin_;
    std::uint32_t cost = 0;
    do {
      node = Step(node, Direction);
      cost += kDiagonalCost;
      Straight<Turn(Direction, -1)>(node, cost);
      Straight<Turn(Direction, 1)>(node, cost);
    } while (Has(moves_[map_.layout_.Index(node)], Direction));
  }

  const JumpMap& map_;
  const std::uint8_t* moves_;
  Node origin_;
  Node low_;
  Node high_;
  std::vector<Jump>& jumps_;
};

JumpMap::JumpMap(const GridLayout& layout)
    : layout_(layout),
      columnBits_(layout.TileRows() * kWordBits),
      changedInRows_(layout.TileRows()),
      changedInColumns_(layout.words),
      rows_(layout.Size() / kWordBits, kAllBits),
      columns_(static_cast<std::size_t>(layout.TileRows()) * (layout.width + 2), kAllBits),
      mixedRows_(rows_.size()),
      mixedColumns_(columns_.size()),
      stops_{rows_, columns_, rows_, columns_},
      corners_(rows_.size()),
      cornersBeforeWord_(rows_.size()),
      cornersInRow_(layout.height + 2),
      cornersBeforeRow_(layout.height + 3) {}

void JumpMap::UpdateTile(const Bits& blocked, const Bits& mixed, int column, int row) {
  CopyTile(blocked, column, row, rows_, columns_);
  CopyTile(mixed, column, row, mixedRows_, mixedColumns_);
}

void JumpMap::CopyTile(const Bits& from, int column, int row, Bits& rows, Bits& columns) {
  std::array<Word, kWordBits> square{};
  square.fill(from[0]);  // Past the last row, the border goes on.
  bool changed = false;
  for (int y = row * kWordBits; y < std::min((row + 1) * kWordBits, layout_.height + 2); ++y) {
    const int at = y * layout_.words + column;
    changed = changed || rows[at] != from[at];
    square[y % kWordBits] = rows[at] = from[at];
  }
  if (!changed) return;
  Transpose(square);
  for (int x = column * kWordBits; x < std::min((column + 1) * kWordBits, layout_.width + 2); ++x) {
    columns[x * layout_.TileRows() + row] = square[x % kWordBits];
  }
  changedInRows_[row].Include(column);
  changedInColumns_[column].Include(row);
  isTableCurrent_ = false;
}

// Calls visit(line, words) for the changed tiles, with a line and a word more on each side, and forgets them.
template <class Visit>
void JumpMap::ForEachChangedLine(std::vector<WordRange>& changed, int lines, int wordsPerLine, const Visit& visit) {
  for (int tile = 0; tile < std::ssize(changed); ++tile) {
    const WordRange tiles = std::exchange(changed[tile], {});
    if (tiles.last < 0) continue;
    const WordRange words{std::max(tiles.first - 1, 0), std::min(tiles.last + 1, wordsPerLine - 1)};
    for (int line = std::max(tile * kWordBits - 1, 1); line <= std::min((tile + 1) * kWordBits, lines); ++line)
      visit(line, words);
  }
}

void JumpMap::FinishUpdate(bool isUniform) {
  ForEachChangedLine(changedInRows_, layout_.height, layout_.words, [&](int y, WordRange words) {
    for (int word = words.first; word <= words.last; ++word)
      FindStops(rows_, mixedRows_, layout_.words, y * layout_.words + word, stops_[kRight / 2], stops_[kLeft / 2]);
    UpdateCorners(y, words);
  });
  const int tileRows = layout_.TileRows();
  ForEachChangedLine(changedInColumns_, layout_.width, tileRows, [&](int x, WordRange words) {
    for (int word = words.first; word <= words.last; ++word)
      FindStops(columns_, mixedColumns_, tileRows, x * tileRows + word, stops_[kDown / 2], stops_[kUpward / 2]);
  });
  if (!isUniform || std::exchange(isTableCurrent_, true)) return;
  std::uint32_t count = 0;
  for (std::size_t y = 0; y < cornersInRow_.size(); ++y) cornersBeforeRow_[y + 1] = count += cornersInRow_[y];
  // The most cluttered maps need two jumps a cell. A huge one gets less, and scans again what doesn't fit.
  constexpr std::size_t kMaxExtraJumps = 1 << 20;
  const std::size_t limit = layout_.Size() + std::min(layout_.Size(), kMaxExtraJumps);
  table_.Reset(std::size_t{count} * 4, std::min(std::bit_ceil(std::size_t{count} * 32), limit));
}

void JumpMap::UpdateCorners(int y, WordRange words) {
  const std::size_t first = y * layout_.words;
  unsigned count = cornersBeforeWord_[first + words.first];
  int change = 0;
  for (std::size_t i = first + words.first; i <= first + words.last; ++i) {
    // A corner has a wall diagonally beside it and none between, so a scan along its row would stop there too.
    const Word wallBefore = rows_[i] << 1 | rows_[i - 1] >> (kWordBits - 1);
    const Word wallAfter = rows_[i] >> 1 | rows_[i + 1] << (kWordBits - 1);
    const Word corners = ~rows_[i] & ((stops_[kRight / 2][i] & ~wallBefore) | (stops_[kLeft / 2][i] & ~wallAfter));
    change += static_cast<int>(CountBits(corners) - CountBits(std::exchange(corners_[i], corners)));
    cornersBeforeWord_[i] = static_cast<std::uint16_t>(std::exchange(count, count + CountBits(corners)));
  }
  if (change == 0) return;
  for (std::size_t i = first + words.last + 1; i < first + layout_.words; ++i)
    cornersBeforeWord_[i] = static_cast<std::uint16_t>(cornersBeforeWord_[i] + change);
  cornersInRow_[y] = static_cast<std::uint16_t>(cornersInRow_[y] + change);
}

Successors JumpMap::FromStart(const std::uint8_t* moves, Node start, std::vector<Jump>& scratch) const {
  return Scanner(*this, moves, start, scratch).Scan(moves[layout_.Index(start)]);
}

Successors JumpMap::ScanAfter(const std::uint8_t* moves, std::uint32_t arrival, Node corner,
                              std::vector<Jump>& scratch) const {
  const unsigned directions = kCanonicalMoves[arrival % 4 * 2][moves[layout_.Index(corner)]];
  const Successors successors = Scanner(*this, moves, corner, scratch).Scan(directions);
  table_.Add(arrival, successors);
  return successors;
}

bool JumpMap::IsDirect(const std::uint8_t* moves, Node from, Node to) const {
  const int diagonals = std::min(std::abs(to.x - from.x), std::abs(to.y - from.y));
  const int direction = to.y > from.y ? (to.x > from.x ? 1 : 3) : (to.x > from.x ? 7 : 5);
  const Node bend = Step(from, direction, diagonals);
  const bool alongRow = bend.y == to.y;
  const unsigned a = alongRow ? layout_.Index(bend) : ColumnIndex(bend);
  const unsigned b = alongRow ? layout_.Index(to) : ColumnIndex(to);
  if (NextSet((alongRow ? rows_ : columns_).data(), std::min(a, b)) <= std::max(a, b)) return false;
  for (Node node = from; node != bend; node = Step(node, direction)) {
    if (!Has(moves[layout_.Index(node)], direction)) return false;
  }
  return true;
}

}  // namespace butai::nav::detail
