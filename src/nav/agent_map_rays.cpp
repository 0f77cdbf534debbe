// The jump distances of JPS+ (Harabor and Grastien, 2014). A node's ray follows from that of the next node along it, so
// they are filled in backward, and an edit spreads only as far as it changes them.
#include <utility>

#include "agent_map_builder.hpp"

namespace butai::nav::detail {

NodeRays& AgentMapBuilder::OwnRays(NodeId node) {
  const std::size_t tile = TileOf(node);
  if (ownedRays_[tile] == nullptr) {
    const auto copy = std::make_shared<std::vector<NodeRays>>(*map_.tiles_[tile].rays);
    map_.tiles_[tile].rays = copy;
    map_.views_[tile].rays = ownedRays_[tile] = copy->data();
  }
  return ownedRays_[tile][IndexOf(node)];
}

template <int Direction>
void AgentMapBuilder::PropagateRays(NodeId last) {
  constexpr int kSide = Direction / 2;
  constexpr int kBack = Turn(Direction, 4);
  constexpr bool kHasStrip = Direction % 4 == 0;
  constexpr int kStripDiagonal = Direction == 0 ? 1 : 3;
  NodeId next = Has(map_.StateOf(last).moves, Direction) ? map_.Neighbour(last, Direction) : kNoNode;
  for (NodeId node = last;; next = std::exchange(node, map_.Neighbour(node, kBack))) {
    const NodeState& state = map_.StateOf(node);
    std::uint32_t end = node;
    std::uint16_t length = 0;
    std::uint16_t strip = 0;
    if (next != kNoNode) {
      const NodeState& ahead = map_.StateOf(next);
      const NodeRays& further = map_.RaysOf(next);
      const bool stops =
          ahead.Is(NodeState::kFullStop) || (kCanonicalMoves[Direction][ahead.moves] & ~(1U << Direction)) != 0;
      end = stops ? MakeNodeId(TileOf(next), ahead.jumpPoint) : further.ends[kSide];
      length = static_cast<std::uint16_t>((stops ? NodeRays::kAtJumpPoint : further.lengths[kSide]) + 1);
      const auto isAlike = [&](int direction) { return map_.StateOf(map_.After(node, direction)).cost == state.cost; };
      if (kHasStrip && Has(state.moves, kStripDiagonal) &&
          (!state.Is(NodeState::kMixed) || (isAlike(Direction) && isAlike(kStripDiagonal) && isAlike(2)))) {
        strip = static_cast<std::uint16_t>(further.strip[kSide / 2] + 1);
      }
    }
    if (isNumbered_[TileOf(node)] == 0) {
      const NodeRays& old = map_.RaysOf(node);
      if (old.ends[kSide] == end && old.lengths[kSide] == length && (!kHasStrip || old.strip[kSide / 2] == strip))
        return;
    }
    NodeRays& rays = OwnRays(node);
    rays.ends[kSide] = end;
    rays.lengths[kSide] = length;
    if (kHasStrip) rays.strip[kSide / 2] = strip;
    if (!Has(state.moves, kBack)) return;
  }
}

void AgentMapBuilder::FindRays() {
  for (std::size_t tile = 0; tile < layout_.TileCount(); ++tile) {
    if (isNumbered_[tile] == 0) continue;
    const auto rays = std::make_shared<std::vector<NodeRays>>(owned_[tile]->states.size());
    map_.tiles_[tile].rays = rays;
    map_.views_[tile].rays = ownedRays_[tile] = rays->data();
  }
  for (std::size_t tile = 0; tile < layout_.TileCount(); ++tile) {
    if (isNumbered_[tile] == 0) continue;
    const std::vector<NodeState>& states = owned_[tile]->states;
    for (std::size_t index = 0; index < states.size(); ++index) {
      if (states[index].cost == 0) continue;
      const NodeId node = MakeNodeId(tile, index);
      // It starts where a run leaves the tiles that are being computed.
      const auto isLast = [&](int direction) {
        return !Has(states[index].moves, direction) || isNumbered_[TileOf(map_.Neighbour(node, direction))] == 0;
      };
      if (isLast(0)) PropagateRays<0>(node);
      if (isLast(2)) PropagateRays<2>(node);
      if (isLast(4)) PropagateRays<4>(node);
      if (isLast(6)) PropagateRays<6>(node);
    }
  }
}

}  // namespace butai::nav::detail
