// What makes one situation differ from another.
#pragma once

#include <vector>

#include "monitor.hpp"

namespace butai::playtest {

// What the player has achieved in this scene, such as the keys taken and the levers pulled.
struct Progress {
  int count = 0;
  std::uint64_t kinds = 0;  // A hash that tells a key from a coin, but not one coin from two.
};

// Whether the player may be able to do something with it. A wall or a manager is not.
bool IsInteractive(const GameObject& object);

// Each feature is about one thing, or one thing and the progress, so their number grows only in step with the game's
// size. A situation is new if it has any that is new (Lipovetzky and Geffner, "Best-first width search", 2017).
class FeatureReader {
 public:
  void Read(const Stage& stage, const Monitor& monitor, const GameObject* player);

  [[nodiscard]] const std::vector<Sighting>& Sightings() const { return sightings_; }
  [[nodiscard]] const Progress& GetProgress() const { return progress_; }
  // What it would be for the player to be somewhere, with the progress that was read.
  [[nodiscard]] std::array<Feature, 2> FeaturesOfPlace(Vec3 place) const;
  // What Read gives when the player stands at this object.
  [[nodiscard]] Feature FeatureOfTouch(const GameObject& object, const Monitor& monitor) const;

 private:
  class FieldReader;

  void AddFact(std::uint64_t fact);
  void ReadObject(const GameObject& object, std::uint64_t name, const Monitor& monitor, const GameObject* player);

  std::uint64_t scene_ = 0;
  std::int64_t tick_ = 0;
  Progress progress_;
  std::vector<Sighting> sightings_;
  std::vector<std::uint64_t> lastingFacts_;  // Of what doesn't run about by itself.
  std::vector<std::uint64_t> names_;         // Of the objects that are in play.
};

}  // namespace butai::playtest
