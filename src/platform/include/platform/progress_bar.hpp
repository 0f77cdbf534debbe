#pragma once

#include <string_view>

#include "platform/clock.hpp"

namespace butai::platform {

/// One line of standard error that is written over and over. Where that is no terminal, a new line now and then.
class ProgressBar {
 public:
  ProgressBar() = default;
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  /// Erases the line.
  ~ProgressBar();

  /// `share` runs from 0 to 1. It may be called as often as is handy.
  void Show(double share, std::string_view text);

 private:
  Stopwatch sinceShown_;
  int width_ = 0;  // Of the line on the terminal.
};

}  // namespace butai::platform
