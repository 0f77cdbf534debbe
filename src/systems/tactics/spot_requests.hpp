#pragma once

#include "spot_search.hpp"

namespace butai::tactics {

// One query that a seeker keeps asking, and its latest answer.
struct SpotRequest {
  using Anchors = std::array<Vec3, 4>;

  SpotQuery query;
  Tick lastAsked = kLongAgo;
  std::optional<Tick> waitsSince{};
  std::optional<Tick> answeredAt{};
  std::optional<Vec3> spot{};
  Anchors anchors{};        // Where the query's targets were then.
  bool isOutdated = false;  // They have moved, or the query has changed.
  std::uint32_t answers = 0;
  std::shared_ptr<const SpotReport> report{};
};

// A component of a seeker.
struct SpotSeeker {
  void Describe(Fields& fields) const;

  std::vector<SpotRequest> requests;
};

// Answers the requests that have waited longest. Its members are scratch memory.
class SpotScheduler {
 public:
  void Step(detail::Engine& engine, std::int64_t maxWork);

 private:
  struct Waiting {
    Tick since;
    Handle<> seeker;
    std::size_t request;
  };

  void Gather(detail::Engine& engine);
  std::int64_t Answer(detail::Engine& engine, const Waiting& waiting);

  std::vector<Waiting> waiting_;
  SpotClaims claims_;
  SpotSearch search_;
};

}  // namespace butai::tactics
