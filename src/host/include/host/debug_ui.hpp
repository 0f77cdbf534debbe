// What a window needs of the inspector. It is here so that neither of them uses the other.
#pragma once

#include <cstddef>
#include <string>

#include "butai/draw/draw_list.hpp"

union SDL_Event;

namespace butai::host {

struct FrameStatistics {
  double framesPerSecond = 0;
  int drawCalls = 0;
  std::size_t shapes = 0;
  std::size_t triangles = 0;
};

/// Panels that are drawn over a game.
class DebugUi {
 public:
  virtual ~DebugUi() = default;

  [[nodiscard]] virtual bool IsOpen() const = 0;
  /// True if the event was for the panels and must not reach the game. Releases always do reach it.
  virtual bool Consume(const SDL_Event& event) = 0;
  /// Adds to the game's picture. It comes before Show, in each frame.
  virtual void Annotate(DrawList& list) = 0;
  /// Draws the panels over the picture, and acts on them.
  virtual void Show(const Camera& camera, const FrameStatistics& frame) = 0;
  /// What to add to the window's title.
  [[nodiscard]] virtual std::string Caption() = 0;
};

}  // namespace butai::host
