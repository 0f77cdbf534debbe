#include "agent_map_builder.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "game_links.hpp"
#include "ledge_links.hpp"

namespace butai::nav::detail {
namespace {

// Sorts items by key, and keeps the order of those with one key.
template <class Item, class KeyOf>
Adjacency<Item> GroupBy(const std::vector<Item>& items, std::size_t keys, const KeyOf& keyOf) {
  if (items.empty()) return {};
  Adjacency<Item> grouped{std::vector<std::uint32_t>(keys + 2), items};
  for (const Item& item : items) ++grouped.first[keyOf(item) + 2];
  std::partial_sum(grouped.first.begin(), grouped.first.end(), grouped.first.begin());
  for (const Item& item : items) grouped.items[grouped.first[keyOf(item) + 1]++] = item;
  return grouped;
}

// By a node's legal moves: whether a route that comes straight to it may have to turn there.
constexpr auto kIsCorner = [] {
  std::array<bool, 256> table{};
  for (unsigned moves = 0; moves < 256; ++moves) {
    for (int arrival = 0; arrival < 8; arrival += 2) {
      if (Has(moves, Turn(arrival, 4)) && (kCanonicalMoves[arrival][moves] & ~(1U << arrival)) != 0)
        table[moves] = true;
    }
  }
  return table;
}();

}  // namespace

std::shared_ptr<const AgentMap> BuildAgentMap(const SurfaceContent& content, const ProfileKey& key,
                                              const AgentMap* older) {
  return AgentMapBuilder(content, key, older).Build();
}

AgentMapBuilder::AgentMapBuilder(const SurfaceContent& content, const ProfileKey& key, const AgentMap* older)
    : content_(content),
      layout_(content.layout),
      older_(older != nullptr && older->revision_ >= content.changesSince ? older : nullptr),
      owned_(layout_.TileCount()),
      ownedRays_(layout_.TileCount()),
      isEroded_(layout_.TileCount()),
      isNumbered_(layout_.TileCount()) {
  map_.layout_ = layout_;
  map_.key_ = key;
  map_.revision_ = content.revision;
  if (older_ != nullptr) {
    map_.tiles_ = older_->tiles_;
    map_.views_ = older_->views_;
  }
  map_.tiles_.resize(layout_.TileCount());
  map_.views_.resize(layout_.TileCount());
}

std::shared_ptr<const AgentMap> AgentMapBuilder::Build() {
  // Ground that lifts an agent matters to a ceiling a diameter away, and that to centres within a radius.
  const int reach = 3 * map_.key_.Cells() + 3;
  const std::vector<std::size_t> changed = TilesNearChanges(reach);
  Block near;
  for (const std::size_t tile : changed) {
    ResetStates(tile);
    near = near.With(layout_.CellsOf(tile).Grown(map_.key_.Cells() + 2));
  }
  for (const std::size_t tile : TilesNearChanges(reach + kTileSide + map_.key_.Cells() + 2)) ErodeFrom(tile, near);
  for (const std::size_t tile : changed) FindMoves(tile);
  for (const std::size_t tile : changed) FindRegions(tile);
  if (const int linkReach = LedgeLinkReach(map_); linkReach > 0) {
    for (const std::size_t tile : TilesNearChanges(reach + linkReach))
      Own(tile).ledgeLinks = FindLedgeLinks(map_, tile);
  }
  const std::vector<LinkEdge> links = GatherLinks();
  MarkLinkEnds(links);
  for (std::size_t tile = 0; tile < layout_.TileCount(); ++tile) {
    if (isNumbered_[tile] != 0) FindJumpPoints(tile);
  }
  FindRays();
  Summarise();
  JoinRegions();
  IndexLinks(links);
  // Room for 64 jumps from each jump point. The system commits only the part that searches fill.
  const std::size_t jumpPoints = map_.jumpPoints_.size();
  map_.jumps_.Reset(jumpPoints * 4, std::min(jumpPoints * 64, 4 * map_.freeCount_) + 1024);
  return result_;
}

std::vector<std::size_t> AgentMapBuilder::TilesNearChanges(int margin) const {
  std::vector<std::uint8_t> isNear(layout_.TileCount(), older_ == nullptr ? 1 : 0);
  for (auto change = content_.changes.rbegin();
       older_ != nullptr && change != content_.changes.rend() && change->revision > older_->revision_; ++change) {
    layout_.ForEachTileIn(change->cells.Grown(margin), [&](std::size_t tile) { isNear[tile] = 1; });
  }
  std::vector<std::size_t> tiles;
  for (std::size_t tile = 0; tile < isNear.size(); ++tile) {
    if (isNear[tile] != 0) tiles.push_back(tile);
  }
  return tiles;
}

AgentTile& AgentMapBuilder::Own(std::size_t tile) {
  if (owned_[tile] == nullptr) {
    std::shared_ptr<const AgentTile>& shared = map_.tiles_[tile].agent;
    const auto copy = shared ? std::make_shared<AgentTile>(*shared) : std::make_shared<AgentTile>();
    shared = copy;
    owned_[tile] = copy.get();
    map_.views_[tile].states = copy->states.data();
  }
  return *owned_[tile];
}

// A diagonal move needs all four steps round its square.
void AgentMapBuilder::FindMoves(std::size_t tile) {
  AgentTile& own = Own(tile);
  const Neighbours* neighbours = map_.views_[tile].neighbours;
  own.freeCount = 0;
  own.lowestCost = kMaxCost;
  own.highestCost = 0;
  for (std::size_t index = 0; index < own.states.size(); ++index) {
    NodeState& state = own.states[index];
    if (state.cost == 0) continue;
    ++own.freeCount;
    own.lowestCost = std::min<int>(own.lowestCost, state.cost);
    own.highestCost = std::max<int>(own.highestCost, state.cost);
    unsigned moves = 0;
    bool isMixed = false;
    const auto allow = [&](NodeId other, int direction) {
      const int cost = other != kNoNode ? map_.StateOf(other).cost : 0;
      moves |= (cost != 0 ? 1U : 0U) << direction;
      isMixed = isMixed || (cost != 0 && cost != state.cost);
    };
    for (int side = 0; side < 4; ++side) allow(neighbours[index][side], 2 * side);
    for (int side = 0; side < 4; ++side) {
      const int next = (side + 1) % 4;
      if (!Has(moves, 2 * side) || !Has(moves, 2 * next)) continue;
      const NodeId corner = map_.Neighbour(neighbours[index][side], 2 * next);
      if (corner == map_.Neighbour(neighbours[index][next], 2 * side)) allow(corner, 2 * side + 1);
    }
    state.moves = static_cast<std::uint8_t>(moves);
    if (isMixed) state.flags |= NodeState::kMixed;
  }
}

// Union-find in the order of the nodes, in which the neighbours at -x and -z come earlier.
void AgentMapBuilder::FindRegions(std::size_t tile) {
  AgentTile& own = Own(tile);
  const AgentMap::TileView& view = map_.views_[tile];
  std::vector<std::uint16_t> parents;
  const auto rootOf = [&](std::uint16_t label) {
    while (parents[label] != label) label = parents[label] = parents[parents[label]];
    return label;
  };
  for (std::size_t index = 0; index < own.states.size(); ++index) {
    NodeState& state = own.states[index];
    if (state.cost == 0) continue;
    state.region = static_cast<std::uint16_t>(parents.size());
    for (const int direction : {4, 6}) {
      const NodeId other = view.neighbours[index][direction / 2];
      if (!Has(state.moves, direction) || TileOf(other) != tile) continue;
      const std::uint16_t root = rootOf(own.states[IndexOf(other)].region);
      if (state.region < parents.size()) parents[std::max(root, state.region)] = std::min(root, state.region);
      state.region = std::min(root, state.region);
    }
    if (state.region == parents.size()) parents.push_back(state.region);
  }
  own.regionCount = 0;
  for (std::size_t label = 0; label < parents.size(); ++label) {
    parents[label] = parents[label] == label ? static_cast<std::uint16_t>(own.regionCount++) : parents[parents[label]];
  }
  own.crossings.clear();
  for (std::size_t index = 0; index < own.states.size(); ++index) {
    NodeState& state = own.states[index];
    if (state.cost == 0) continue;
    state.region = parents[state.region];
    const unsigned x = view.floors[index].column % kTileSide;
    const unsigned z = view.floors[index].column / kTileSide;
    // A free square before it along the border means that this run has a crossing already.
    if (x == kTileSide - 1 && Has(state.moves, 0) && (z == 0 || !Has(state.moves, 7)))
      own.crossings.push_back({state.region, view.neighbours[index][0]});
    if (z == kTileSide - 1 && Has(state.moves, 2) && (x == 0 || !Has(state.moves, 3)))
      own.crossings.push_back({state.region, view.neighbours[index][1]});
  }
}

std::vector<LinkEdge> AgentMapBuilder::GatherLinks() const {
  std::vector<LinkEdge> links;
  for (const AgentMap::Tile& tile : map_.tiles_) {
    links.insert(links.end(), tile.agent->ledgeLinks.begin(), tile.agent->ledgeLinks.end());
  }
  for (const GameLink& link : content_.links) AddGameLink(map_, link, links);
  return links;
}

void AgentMapBuilder::MarkLinkEnds(const std::vector<LinkEdge>& links) {
  std::vector<NodeId> ends;
  ends.reserve(2 * links.size());
  for (const LinkEdge& link : links) ends.insert(ends.end(), {link.from, link.to});
  const Adjacency<NodeId> byTile = GroupBy(ends, layout_.TileCount(), TileOf);
  std::vector<std::uint16_t> indices;
  for (std::size_t tile = 0; tile < layout_.TileCount(); ++tile) {
    indices.clear();
    for (const NodeId node : byTile.Of(tile)) indices.push_back(static_cast<std::uint16_t>(IndexOf(node)));
    if (indices == map_.tiles_[tile].agent->linkEnds) continue;
    AgentTile& own = Own(tile);
    for (const std::uint16_t index : own.linkEnds) own.states[index].flags &= 0xFF ^ NodeState::kLinkEnd;
    for (const std::uint16_t index : indices) own.states[index].flags |= NodeState::kLinkEnd;
    own.linkEnds = indices;
    isNumbered_[tile] = 1;
  }
}

void AgentMapBuilder::FindJumpPoints(std::size_t tile) {
  AgentTile& own = Own(tile);
  own.jumpPoints.clear();
  for (std::size_t index = 0; index < own.states.size(); ++index) {
    NodeState& state = own.states[index];
    const bool isJumpPoint = kIsCorner[state.moves] || state.Is(NodeState::kFullStop);
    state.jumpPoint = isJumpPoint ? static_cast<std::uint16_t>(own.jumpPoints.size()) : NodeState::kNoJumpPoint;
    if (isJumpPoint) own.jumpPoints.push_back({MakeNodeId(tile, index), state.moves, state.flags});
  }
}

void AgentMapBuilder::Summarise() {
  std::uint32_t regions = 0;
  int lowest = kMaxCost;
  int highest = 0;
  if (older_ != nullptr) map_.jumpPoints_.reserve(older_->jumpPoints_.size() + kTileColumns);
  for (std::size_t tile = 0; tile < layout_.TileCount(); ++tile) {
    const AgentTile& own = *map_.tiles_[tile].agent;
    map_.views_[tile].firstJumpPoint = map_.JumpPointCount();
    map_.views_[tile].firstRegion = regions;
    map_.jumpPoints_.insert(map_.jumpPoints_.end(), own.jumpPoints.begin(), own.jumpPoints.end());
    regions += own.regionCount;
    map_.freeCount_ += own.freeCount;
    lowest = std::min(lowest, own.lowestCost);
    highest = std::max(highest, own.highestCost);
  }
  map_.regions_.resize(regions);
  map_.lowestCost_ = highest > 0 ? lowest : 1;
  map_.isUniform_ = highest <= lowest;
}

void AgentMapBuilder::JoinRegions() {
  std::vector<std::uint32_t>& parents = map_.regions_;
  std::iota(parents.begin(), parents.end(), 0U);
  const auto rootOf = [&](std::uint32_t region) {
    while (parents[region] != region) region = parents[region] = parents[parents[region]];
    return region;
  };
  for (std::size_t tile = 0; tile < layout_.TileCount(); ++tile) {
    for (const AgentTile::Crossing& crossing : map_.tiles_[tile].agent->crossings) {
      const std::uint32_t here = rootOf(map_.views_[tile].firstRegion + crossing.region);
      const std::uint32_t there = rootOf(map_.RegionOf(crossing.to));
      parents[std::max(here, there)] = std::min(here, there);
    }
  }
  // Each points to an earlier one, so one pass takes them all to their roots.
  for (std::uint32_t& parent : parents) parent = parents[parent];
}

void AgentMapBuilder::IndexLinks(const std::vector<LinkEdge>& links) {
  const std::size_t jumpPoints = map_.jumpPoints_.size();
  map_.linksFrom_ = GroupBy(links, jumpPoints, [&](const LinkEdge& link) { return map_.JumpPointOf(link.from); });
  map_.linksTo_ = GroupBy(links, jumpPoints, [&](const LinkEdge& link) { return map_.JumpPointOf(link.to); });
  std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs;
  for (const LinkEdge& link : links) {
    const std::pair pair{map_.RegionOf(link.from), map_.RegionOf(link.to)};
    if (pair.first != pair.second && (pairs.empty() || pairs.back() != pair)) pairs.push_back(pair);
    if (link.cost < std::uint64_t{SurfaceOctile(map_.CellOf(link.from), map_.CellOf(link.to))} * map_.lowestCost_)
      map_.shortcuts_.push_back(link);
  }
  std::ranges::sort(pairs);
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  map_.regionLinks_.first = GroupBy(pairs, map_.regions_.size(), [](const auto& pair) { return pair.first; }).first;
  for (const auto& pair : pairs) map_.regionLinks_.items.push_back(pair.second);
}

}  // namespace butai::nav::detail
