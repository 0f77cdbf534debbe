#include "sanitize.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "butai/core/misuse.hpp"

namespace butai {
namespace {

Vec2 FiniteOrZero(Vec2 value) { return IsFinite(value) ? value : Vec2{}; }
Vec2 ClampStick(Vec2 stick) { return ClampLength(FiniteOrZero(stick), 1); }

}  // namespace

Input detail::SanitizeInput(Input input) {
  input.move = ClampStick(input.move);
  input.look = ClampStick(input.look);
  input.drag = FiniteOrZero(input.drag);
  input.pointer = FiniteOrZero(input.pointer);
  if (!std::isfinite(input.wheel)) input.wheel = 0;
  for (Pad& pad : input.pads) {
    pad.move = ClampStick(pad.move);
    pad.look = ClampStick(pad.look);
    const Vec2 pulled = FiniteOrZero(pad.triggers);
    pad.triggers = {std::clamp(pulled.x, 0.0f, 1.0f), std::clamp(pulled.y, 0.0f, 1.0f)};
  }
  if (input.source == InputSource::Script) {
    Pad& first = input.pads[0];
    const auto share = [](auto& ofPlayer, auto& ofPad) {
      const std::remove_reference_t<decltype(ofPad)> idle{};
      ofPlayer = ofPad = ofPlayer == idle ? ofPad : ofPlayer;
    };
    share(input.move, first.move);
    share(input.look, first.look);
    share(input.buttons, first.buttons);
  }
  return input;
}

void detail::CheckPlayer(int player) {
  if (player >= 0 && player < kMaxPlayers) return;
  ReportMisuse("There is no player " + std::to_string(player) + ". Players are numbered from 0 to 3.");
}

Pad Input::OfPlayer(int player) const {
  detail::CheckPlayer(player);
  if (player > 0) return pads[player];
  return {move, look, pads[0].triggers, buttons, pads[0].connected};
}

}  // namespace butai
