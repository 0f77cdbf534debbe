#include "archive.hpp"

#include <algorithm>
#include <cmath>

namespace butai::playtest {
namespace {

// The best of a few that are drawn at random, which favours a low cost and needs no order kept.
template <class Cost>
std::size_t Tournament(std::size_t count, int draws, Random& random, const Cost& costOf) {
  std::size_t best = random.Bits() % count;
  for (; draws > 1; --draws) {
    const std::size_t other = random.Bits() % count;
    if (costOf(other) < costOf(best)) best = other;
  }
  return best;
}

}  // namespace

Archive::Archive() : entries_(1), scenes_{{.entries = {0}, .withNewFacts = {}}} {}

std::size_t Archive::Choose(Random& random) {
  // A large scene gets more turns than a menu, but not in proportion.
  Scene& scene = scenes_[Tournament(scenes_.size(), 6, random, [&](std::size_t at) {
    const auto size = static_cast<double>(scenes_[at].entries.size());
    return (scenes_[at].timesChosen + 1) / (std::sqrt(size) + size / 50);
  })];
  ++scene.timesChosen;
  const float roll = random.Float();
  const std::vector<std::size_t>& pool =
      roll < 0.35f && !scene.withNewFacts.empty() ? scene.withNewFacts : scene.entries;
  const bool seeksProgress = roll > 0.65f;
  const std::size_t index = pool[Tournament(pool.size(), seeksProgress ? 32 : 8, random, [&](std::size_t at) {
    const Entry& entry = entries_[pool[at]];
    // Of two that were tried as often, the newer is nearer to what is unknown.
    return std::pair(entry.timesChosen - (seeksProgress ? 3 * entry.progress : 0), pool.size() - at);
  })];
  ++entries_[index].timesChosen;
  return index;
}

Path Archive::PathTo(Node node) const {
  std::vector<Node> chain;
  for (; node.episode != kNever; node = episodes_[node.episode].start) chain.push_back(node);
  Path path;
  std::ranges::reverse(chain);
  for (const Node& link : chain)
    std::copy_n(episodes_[link.episode].steps.begin(), link.stepCount, std::back_inserter(path));
  return path;
}

const Situation* Archive::Add(std::size_t from, const Result& result, std::size_t worker) {
  const Situation* withNewFact = nullptr;
  std::size_t stepsKept = 0;
  for (const Situation& situation : result.situations) {
    bool isNew = false;
    bool hasFact = false;
    for (const Sighting& sighting : situation.sightings) {
      const auto [earliest, isFirst] = earliest_.try_emplace(sighting.feature, sighting.tick);
      if (!isFirst && !sighting.IsMuchEarlierThan(earliest->second)) continue;
      earliest->second = sighting.tick;
      sightings_.push_back(sighting);
      isNew = true;
      hasFact = hasFact || (isFirst && sighting.isFact);
    }
    if (!isNew) continue;
    const auto [named, isNewScene] = sceneByName_.try_emplace(situation.scene, scenes_.size());
    if (isNewScene) scenes_.emplace_back();
    Scene& scene = scenes_[named->second];
    scene.entries.push_back(entries_.size());
    if (hasFact) scene.withNewFacts.push_back(entries_.size());
    if (hasFact) withNewFact = &situation;
    entries_.push_back({{episodes_.size(), situation.stepCount}, situation.progress, 0, worker});
    stepsKept = situation.stepCount;
  }
  if (stepsKept > 0) {
    const auto kept = std::span(result.steps).first(stepsKept);
    episodes_.push_back({entries_[from].node, {kept.begin(), kept.end()}});
  }
  return withNewFact;
}

}  // namespace butai::playtest
