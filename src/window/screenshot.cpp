#include "window/screenshot.hpp"

#include "gl_window.hpp"
#include "platform/files.hpp"

namespace butai::window {

void SaveScreenshot(const DrawList& list, const std::string& path, int width, int height) {
  platform::OutputFile file(path);
  GlWindow window{render::Quality{}};
  try {
    window.GetRenderer().Draw(list, width, height);
  } catch (const render::DriverError& error) {
    throw WindowError(error.what());
  }
  file.Write(render::EncodePng(window.GetRenderer().ReadPicture()));
  file.Commit();
}

}  // namespace butai::window
