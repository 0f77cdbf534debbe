#pragma once

#include <array>
#include <optional>

#include "inspector/gui.hpp"
#include "inspector/overlays.hpp"
#include "render/settings.hpp"
#include "window/transport.hpp"

namespace butai::inspector {

/// The F1 inspector. It costs nothing until it is first opened.
class Inspector {
 public:
  static constexpr bool kIsBuiltIn = true;

  Inspector(SDL_Window* window, void* context, window::Transport& transport, window::Game& game)
      : window_(window), context_(context), transport_(transport), game_(game) {}

  /// The game as it must be stepped, for its transitions to be remembered.
  window::Game& WatchedGame() { return game_; }
  [[nodiscard]] bool IsOpen() const { return open_; }

  /// True if the event was for the inspector and must not reach the game. Releases always do reach it.
  bool Consume(const SDL_Event& event);
  /// Adds the overlays and the selection's outline to the game's picture. Call it before Show, in each frame.
  void Annotate(DrawList& list);
  /// Draws the windows over the picture, and acts on them.
  void Show(const Camera& camera, const render::Statistics& frame, double framesPerSecond);
  /// What to add to the window's title.
  [[nodiscard]] std::string Caption();

 private:
  bool ConsumeKey(int key);
  [[nodiscard]] const ObjectSummary* FindSelected() const;
  void ShowStageWindow(const render::Statistics& frame, double framesPerSecond);
  void DrawOverlays(const ObjectSummary* selected, DrawList& list) const;
  void ShowOverlayChoices();
  void GoTo(std::int64_t tick);

  SDL_Window* window_;
  void* context_;
  window::Transport& transport_;
  TransitionLog game_;
  std::optional<Gui> gui_;
  bool open_ = false;

  std::vector<ObjectSummary> objects_;
  std::vector<PhaseTime> phases_;
  std::optional<ObjectId> selected_;
  std::string selectedName_;
  std::optional<Vec2> click_;
  std::array<char, 128> query_{};
  std::array<bool, kOverlayCount> overlays_ = [] {
    std::array<bool, kOverlayCount> on{};
    on[static_cast<int>(Overlay::Routes)] = on[static_cast<int>(Overlay::Senses)] = true;
    return on;
  }();
  bool overlaysForAll_ = false;
};

}  // namespace butai::inspector
