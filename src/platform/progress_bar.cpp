#include "platform/progress_bar.hpp"

#include <algorithm>
#include <cstdio>
#include <string>

#include "platform/process.hpp"

namespace butai::platform {

ProgressBar::~ProgressBar() {
  if (width_ > 0) std::fprintf(stderr, "\r%*s\r", width_, "");
}

void ProgressBar::Show(double share, std::string_view text) {
  constexpr int kCells = 20;
  const bool isTerminal = IsErrorStreamATerminal();
  if (sinceShown_.Seconds() < (isTerminal ? 0.1 : 5)) return;
  sinceShown_.Lap();
  const int filled = std::clamp(static_cast<int>(share * kCells), 0, kCells);
  std::string line = "[" + std::string(filled, '#') + std::string(kCells - filled, '.') + "] ";
  line.append(std::to_string(static_cast<int>(share * 100))).append("% ").append(text);
  if (isTerminal) width_ = std::max(width_, static_cast<int>(line.size()));
  std::fprintf(stderr, isTerminal ? "\r%-*s" : "%-*s\n", width_, line.c_str());
}

}  // namespace butai::platform
