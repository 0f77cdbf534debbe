#pragma once

#include <memory>
#include <optional>

#include "butai/draw/draw_list.hpp"
#include "render/gl.hpp"
#include "render/image.hpp"
#include "render/settings.hpp"

namespace butai::render {

/// Draws DrawLists with the OpenGL 3.3 context that is current throughout its life. Failures throw DriverError.
class Renderer {
 public:
  /// With no quality given, it is low for a software renderer, and high otherwise.
  explicit Renderer(gl::GetProcAddressFunction find, std::optional<Quality> quality = {});
  ~Renderer();

  /// Draws a picture off the screen.
  void Draw(const DrawList& list, int width, int height);
  /// Copies the picture to the window's framebuffer, which is left bound.
  void Present() const;
  [[nodiscard]] Image ReadPicture() const;

  [[nodiscard]] const Statistics& LastFrame() const;

 private:
  struct Passes;

  std::unique_ptr<Passes> passes_;
};

}  // namespace butai::render
