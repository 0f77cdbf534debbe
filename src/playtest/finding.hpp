// Incidents, gathered into one finding for each cause.
#pragma once

#include <string_view>

#include "messages.hpp"

namespace butai::playtest {

// "not_finite" and so on.
std::string_view NameOf(Fault kind);

struct Finding {
  // The earliest in its run, and the run that leads to it.
  Incident incident{};
  Path path{};
  int timesSeen = 0;

  // These are filled in as it is written.
  std::string replay{};
  std::string picture{};
  int inputChanges = 0;
  std::vector<std::string> details{};
};

class FindingList {
 public:
  // `makePath` is called only if this is the best run so far.
  template <class MakePath>
  void Add(const Incident& incident, const MakePath& makePath) {
    Finding& finding = FindingFor(incident);
    if (finding.timesSeen++ > 0 && finding.incident.tick <= incident.tick) return;
    finding.incident = incident;
    finding.path = makePath();
  }
  [[nodiscard]] std::size_t size() const { return groups_.size(); }
  // By kind, and then in order of finding.
  [[nodiscard]] std::vector<Finding> Sorted() const;

 private:
  // Incidents that are joined by a chain of near ones, such as all the falls along one edge.
  struct Group {
    Finding finding;
    std::vector<Incident> members;
  };

  Finding& FindingFor(const Incident& incident);

  std::vector<Group> groups_;
};

}  // namespace butai::playtest
