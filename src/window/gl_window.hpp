#pragma once

#include <memory>
#include <optional>
#include <string>

#include "render/renderer.hpp"

struct SDL_Window;

namespace butai::window {

/// Throws WindowError. It may be called again.
void StartVideo(bool needsDisplay);

/// An SDL window, its OpenGL context and a renderer for it. The constructors throw WindowError.
class GlWindow {
 public:
  /// One that is never shown, and needs no display.
  explicit GlWindow(const render::Quality& quality);
  /// One on the screen, with the quality that BUTAI_QUALITY names or that suits the driver.
  GlWindow(const std::string& title, int width, int height);

  [[nodiscard]] SDL_Window* Sdl() const { return window_.get(); }
  [[nodiscard]] void* Context() const { return context_.get(); }
  render::Renderer& GetRenderer() { return *renderer_; }

 private:
  struct Deleter {
    void operator()(SDL_Window* window) const;
    void operator()(void* context) const;
  };

  void Open(const std::string& title, int width, int height, unsigned flags, std::optional<render::Quality> quality);

  std::unique_ptr<SDL_Window, Deleter> window_;
  std::unique_ptr<void, Deleter> context_;
  std::optional<render::Renderer> renderer_;
};

}  // namespace butai::window
