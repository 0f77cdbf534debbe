// The ways to drive a session. A build may leave out the window, and then only the plain headless one works.
#pragma once

#include <memory>
#include <string>

#include "host/session.hpp"
#include "platform/log.hpp"

namespace butai::app {

class FrontEnd {
 public:
  virtual ~FrontEnd() = default;

  /// Does a short piece of the run. False once the run is over.
  virtual bool Frame() = 0;
};

/// Runs at full speed, and writes the sound if the settings ask for it. Throws InputError.
std::unique_ptr<FrontEnd> OpenHeadless(host::Session& session, const host::Settings& settings);
/// Throws InputError if there can be no window.
std::unique_ptr<FrontEnd> OpenWindow(host::Session& session, const RunOptions& game, const host::Settings& settings,
                                     platform::LogListener& log);

/// That of a US keyboard if there can be no window.
detail::KeyboardLayout ReadKeyboardLayout();
/// In a message box, if there can be one.
void ShowError(const std::string& title, const std::string& text);

/// Needs no display. Throws InputError.
void SaveScreenshot(const Stage& stage, const std::string& path);
/// The same, at a size that suits a report.
void SaveSmallPicture(const DrawList& list, const std::string& path);

}  // namespace butai::app
