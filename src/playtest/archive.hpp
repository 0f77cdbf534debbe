// The situations that a playtest can go back to, and the choice of the next (Ecoffet and others, "Go-Explore", 2019).
#pragma once

#include <map>
#include <unordered_map>

#include "messages.hpp"

namespace butai::playtest {

class Archive {
 public:
  // Some steps of one episode, and all that led to that episode.
  struct Node {
    std::size_t episode = kNever;  // kNever for the start of the game.
    std::size_t stepCount = 0;
  };
  struct Entry {
    Node node;
    int progress = 0;
    int timesChosen = 0;
    std::size_t worker = 0;  // The last that had its snapshot. No choice depends on it.
  };

  Archive();

  // Returns an index for At, and counts the choice.
  std::size_t Choose(Random& random);
  [[nodiscard]] Entry& At(std::size_t index) { return entries_[index]; }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] Path PathTo(Node node) const;
  // Adds those situations of an episode that are still new. Returns the last of them that has a new fact, or null.
  const Situation* Add(std::size_t from, const Result& result, std::size_t worker);
  // Every improvement so far, oldest first.
  [[nodiscard]] const std::vector<Sighting>& Sightings() const { return sightings_; }

 private:
  struct Episode {
    Node start;
    Path steps;
  };
  struct Scene {
    std::vector<std::size_t> entries;
    std::vector<std::size_t> withNewFacts;
    int timesChosen = 0;
  };

  std::vector<Episode> episodes_;
  std::vector<Entry> entries_;
  std::vector<Scene> scenes_;
  std::map<std::string, std::size_t> sceneByName_;
  std::unordered_map<Feature, std::int64_t> earliest_;
  std::vector<Sighting> sightings_;
};

}  // namespace butai::playtest
