#include "hud.hpp"

#include <algorithm>
#include <cmath>

#include "host/frame_clock.hpp"
#include "input/control_names.hpp"

namespace butai::window {
namespace {

constexpr Color kBackground{0.05f, 0.06f, 0.1f, 0.55f};
constexpr std::size_t kMaxNotices = 4;

}  // namespace

void Hud::Notify(std::string text) {
  // Long messages, such as errors, stay long enough to be read.
  const double seconds = std::min(3 + static_cast<double>(text.size()) / 15, 15.0);
  notices_.push_back({std::move(text), seconds});
  if (notices_.size() > kMaxNotices) notices_.pop_front();
}

void Hud::Advance(double seconds) {
  frameRate_.Count(seconds);
  for (Notice& notice : notices_) notice.secondsLeft -= std::min(seconds, host::FrameClock::kMaxCatchUp);
  std::erase_if(notices_, [](const Notice& notice) { return notice.secondsLeft <= 0; });
}

void Hud::DrawNotices(DrawList& list, const std::string& problem) const {
  std::string text = problem;
  for (const Notice& notice : notices_) text.append(text.empty() ? "" : "\n").append(notice.text);
  if (!text.empty()) list.AddText(text, {Anchor::Top, {0, 70}, 18, colors::kYellow, kBackground.WithAlpha(0.8f)});
}

void Hud::Draw(DrawList& list, const State& state) const {
  if (state.paused) list.AddText("Paused", {Anchor::Center, {0, -110}, 44, colors::kWhite, kBackground});
  if (!state.showHelp) return;
  std::string moveKeys;
  for (const Key key : {Key::W, Key::A, Key::S, Key::D}) moveKeys += detail::OnLayout(key, state.layout).Label();
  std::string help = state.usingPad ? "Left stick: move    Right stick: look    D-pad: zoom    "
                                    : moveKeys + ": move    Arrows or right drag: look    Wheel: zoom    ";
  if (!help_.empty()) help.append(help_).append("    ");
  help += state.usingPad ? "Start: pause" : "Esc: pause";
  if (state.hasInspector) help += "    F1: inspect";
  list.AddText(help, {Anchor::Bottom, {0, -14}, 15, colors::kWhite, kBackground});
  if (FramesPerSecond() > 0) {
    list.AddText(std::to_string(std::lround(FramesPerSecond())) + " fps", {Anchor::TopRight, {-12, 10}, 16});
  }
}

}  // namespace butai::window
