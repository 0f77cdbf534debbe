#include "finding.hpp"

#include <algorithm>

namespace butai::playtest {

std::string_view NameOf(Fault kind) {
  constexpr std::array kNames{"exception", "crash", "check",    "not_finite", "fell",
                              "in_wall",   "stuck", "flapping", "diverged"};
  return kNames[static_cast<std::size_t>(kind)];
}

Finding& FindingList::FindingFor(const Incident& incident) {
  constexpr float kSamePlace = 1.5f;
  const auto matches = [&](const Group& group) {
    return std::ranges::any_of(group.members, [&](const Incident& member) { return member.HasSameCause(incident); });
  };
  const auto first = static_cast<std::size_t>(std::ranges::find_if(groups_, matches) - groups_.begin());
  if (first == groups_.size()) groups_.emplace_back();
  for (std::size_t at = groups_.size() - 1; at > first; --at) {
    if (!matches(groups_[at])) continue;
    Group& kept = groups_[first];
    Group& joined = groups_[at];
    kept.members.insert(kept.members.end(), joined.members.begin(), joined.members.end());
    const int timesSeen = kept.finding.timesSeen + joined.finding.timesSeen;
    if (joined.finding.incident.tick < kept.finding.incident.tick) kept.finding = std::move(joined.finding);
    kept.finding.timesSeen = timesSeen;
    groups_.erase(groups_.begin() + static_cast<std::ptrdiff_t>(at));
  }
  std::vector<Incident>& members = groups_[first].members;
  const auto isAlike = [&](const Incident& member) {
    return !incident.IsLocal() || (member.edge == incident.edge && Distance(member.place, incident.place) < kSamePlace);
  };
  if (std::ranges::none_of(members, isAlike)) members.push_back(incident);
  return groups_[first].finding;
}

std::vector<Finding> FindingList::Sorted() const {
  std::vector<Finding> findings;
  findings.reserve(groups_.size());
  for (const Group& group : groups_) findings.push_back(group.finding);
  std::ranges::stable_sort(findings, {}, [](const Finding& finding) { return finding.incident.kind; });
  return findings;
}

}  // namespace butai::playtest
