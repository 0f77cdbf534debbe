// The eight moves and their costs.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

namespace butai::nav::detail {

/// A position in a ClearanceMap. Columns and rows count from 1, inside a border of walls.
struct Node {
  int x = 0;
  int y = 0;
  friend bool operator==(Node, Node) = default;
};

// Directions turn by 45 degrees from +x toward +y, so the odd ones are diagonal. A set of them is a byte.
inline constexpr std::array<int, 8> kStepX = {1, 1, 0, -1, -1, -1, 0, 1};
inline constexpr std::array<int, 8> kStepY = {0, 1, 1, 1, 0, -1, -1, -1};
inline constexpr unsigned kAllDirections = 0xFF;
inline constexpr unsigned kDiagonalDirections = 0xAA;

constexpr int Turn(int direction, int eighths) { return (direction + eighths) & 7; }
constexpr bool IsDiagonal(int direction) { return (direction & 1) != 0; }
constexpr bool Has(unsigned directions, int direction) { return ((directions >> direction) & 1) != 0; }
constexpr Node Step(Node node, int direction, int count = 1) {
  return {node.x + kStepX[direction] * count, node.y + kStepY[direction] * count};
}

// Their ratio is within 1e-11 of the square root of 2, yet the longest line on a grid costs less than 2^32.
inline constexpr std::uint64_t kStraightCost = 195025;
inline constexpr std::uint64_t kDiagonalCost = 275807;

/// The cost between two nodes on open ground of cost 1.
inline std::uint64_t OctileCost(Node a, Node b) {
  const auto across = static_cast<std::uint64_t>(std::abs(a.x - b.x));
  const auto down = static_cast<std::uint64_t>(std::abs(a.y - b.y));
  return std::max(across, down) * kStraightCost + std::min(across, down) * (kDiagonalCost - kStraightCost);
}

/// By direction of arrival and legal moves: the moves worth making where all the ground around costs the same.
/// The others are matched by a route that takes its diagonals earlier (Harabor and Grastien, 2011).
inline constexpr auto kCanonicalMoves = [] {
  std::array<std::array<std::uint8_t, 256>, 8> table{};
  for (int arrival = 0; arrival < 8; ++arrival) {
    for (unsigned legal = 0; legal < 256; ++legal) {
      unsigned wanted = 1u << arrival;
      for (const int side : {-1, 1}) {
        if (IsDiagonal(arrival)) {
          wanted |= 1u << Turn(arrival, side);
        } else if (Has(legal, Turn(arrival, 2 * side)) && !Has(legal, Turn(arrival, 3 * side))) {
          wanted |= 1u << Turn(arrival, side) | 1u << Turn(arrival, 2 * side);
        }
      }
      table[arrival][legal] = static_cast<std::uint8_t>(wanted & legal);
    }
  }
  return table;
}();

}  // namespace butai::nav::detail
