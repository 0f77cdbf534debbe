#pragma once

#include <memory>
#include <vector>

#include "agent_map.hpp"

namespace butai::nav::detail {

/// Makes an AgentMap, tile by tile. Only the tiles near what has changed are computed; the rest are shared.
class AgentMapBuilder {
 public:
  AgentMapBuilder(const SurfaceContent& content, const ProfileKey& key, const AgentMap* older);

  std::shared_ptr<const AgentMap> Build();

 private:
  // agent_map_builder.cpp: the order of the passes, moves, regions and links.
  [[nodiscard]] std::vector<std::size_t> TilesNearChanges(int margin) const;
  AgentTile& Own(std::size_t tile);
  void FindMoves(std::size_t tile);
  void FindRegions(std::size_t tile);
  [[nodiscard]] std::vector<LinkEdge> GatherLinks() const;
  void MarkLinkEnds(const std::vector<LinkEdge>& links);
  void FindJumpPoints(std::size_t tile);
  void Summarise();
  void JoinRegions();
  void IndexLinks(const std::vector<LinkEdge>& links);

  // agent_map_erosion.cpp: where the agent fits.
  void ResetStates(std::size_t tile);
  void ErodeFrom(std::size_t tile, const Block& near);
  void ErodeFromCover(NodeId node, const CellBox& box);
  [[nodiscard]] bool IsTooLow(NodeId node) const;
  void Erode(NodeId source, Node boxCell, const CellBox& box);

  // agent_map_rays.cpp
  void FindRays();
  template <int Direction>
  void PropagateRays(NodeId last);
  NodeRays& OwnRays(NodeId node);

  const SurfaceContent& content_;
  const SurfaceLayout& layout_;
  const AgentMap* older_;
  std::shared_ptr<AgentMap> result_ = std::make_shared<AgentMap>();
  AgentMap& map_ = *result_;

  // By tile: the copies that may still be written, or null.
  std::vector<AgentTile*> owned_;
  std::vector<NodeRays*> ownedRays_;
  // By tile: whether its states are being computed again, and whether its jump points are.
  std::vector<std::uint8_t> isEroded_;
  std::vector<std::uint8_t> isNumbered_;

  struct Visit {
    NodeId node;
    Node offset;
  };
  std::vector<Visit> queue_;
  std::vector<std::uint32_t> visited_;
  std::uint32_t visit_ = 0;
};

}  // namespace butai::nav::detail
