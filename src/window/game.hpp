// What the window needs of a game. It knows nothing of stages, replays or the command line.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "butai/draw/draw_list.hpp"

namespace butai::inspector {
class Subject;
}

namespace butai::window {

/// What the player does during one tick, on all devices together. X is rightward and Y upward.
struct Controls {
  /// Sticks, no longer than 1.
  Vec2 move{}, look{};
  /// From -1 to 1 while a control is held; positive is nearer.
  float zoom = 0;
  /// How far the mouse was dragged since the last tick, in radians of orbit.
  Vec2 drag{};
  /// Notches of the wheel since the last tick; positive is nearer.
  float wheel = 0;
  /// Every press is down for at least one tick, and then up for at least one, however short it was.
  bool a = false, b = false, x = false;

  bool operator==(const Controls&) const = default;
};

class Game {
 public:
  virtual ~Game() = default;

  virtual void Step(const Controls& controls) = 0;
  /// Closes the window when true.
  [[nodiscard]] virtual bool IsOver() const = 0;
  [[nodiscard]] virtual double TickSeconds() const = 0;
  /// Fills a cleared list. `blend` runs from the tick before, at 0, to the latest, at 1.
  virtual void Draw(DrawList& list, float blend) = 0;
  /// Called once a frame, paused or not. Returns new messages to show for a few seconds.
  virtual std::vector<std::string> TakeNotices() { return {}; }
  /// What F1 shows; null for no inspector.
  virtual inspector::Subject* FindSubject() { return nullptr; }
};

}  // namespace butai::window
