// One search for a spot: it lays out candidates, and tests them from the most promising on.
#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "butai/tactics/spots.hpp"
#include "common.hpp"

namespace butai::tactics {

// Why a candidate lost.
enum class Verdict : std::uint8_t {
  Chosen,
  CostsMore,
  OutOfRange,
  WrongHeight,
  Taken,
  RuledOut,
  Unreachable,
  NoSight,
  NoCover,
  LongRoute,
  Untested,
};
inline constexpr std::size_t kVerdictCount = static_cast<std::size_t>(Verdict::Untested) + 1;
std::string_view ToString(Verdict verdict);

// What the inspector shows of a search. It never changes, so snapshots share it.
struct SpotReport {
  static constexpr float kUnitsPerMetre = 32;

  struct Candidate {
    std::array<std::int16_t, 3> offset;
    Verdict verdict;
    std::uint8_t extraCost;  // Than the chosen one's, at least, in metres.
  };

  [[nodiscard]] Vec3 PlaceOf(const Candidate& candidate) const {
    return middle + Vec3(candidate.offset[0], candidate.offset[1], candidate.offset[2]) / kUnitsPerMetre;
  }

  Vec3 middle{};
  std::vector<Candidate> candidates;
};

// The spots that seekers have, by square of the ground.
class SpotClaims {
 public:
  void Clear() { claims_.clear(); }
  void Add(Vec3 spot, std::uint32_t seeker);
  // It must follow the first Adds. Later ones keep the order themselves.
  void Sort();
  void Replace(const std::optional<Vec3>& before, const std::optional<Vec3>& after, std::uint32_t seeker);
  [[nodiscard]] bool IsTaken(Vec3 spot, float spacing, std::uint32_t seeker) const;

 private:
  struct Claim {
    std::uint64_t square;
    std::uint32_t seeker;
    Vec3 spot;
  };

  std::vector<Claim> claims_;
};

struct SpotAnswer {
  std::optional<Vec3> spot;
  std::shared_ptr<const SpotReport> report;
  std::int64_t work = 0;
};

// Its members are scratch memory.
class SpotSearch {
 public:
  // `earlier` is the spot that the seeker has. `serial` turns the pattern of candidates, so that a retry has new ones.
  SpotAnswer Run(const GameObject& seeker, const SpotQuery& query, const std::optional<Vec3>& earlier,
                 std::uint32_t serial, const SpotClaims& claims);

 private:
  struct Candidate {
    Vec3 place;
    float cost = 0;  // The least that it can be, from what is known so far.
    Verdict verdict = Verdict::Untested;
  };
  class Pass;

  std::vector<Vec3> places_;
  std::vector<Candidate> candidates_;
  std::vector<std::uint32_t> order_;
  navigation::GroundRoute route_;
};

}  // namespace butai::tactics
