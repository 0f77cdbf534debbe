#include "host/script.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "input/control_names.hpp"
#include "text/strings.hpp"
#include "text/table.hpp"

namespace butai::host {
namespace {

struct ScriptControl {
  int player = 0;
  InputControl control{};

  bool operator==(const ScriptControl&) const = default;
};

void SetControl(Input& input, ScriptControl which, bool down) {
  const auto set = [down](auto& switches, auto name) { down ? switches.Press(name) : switches.Release(name); };
  const std::uint8_t code = which.control.code;
  if (which.control.kind == InputControl::Kind::Keyboard) {
    set(input.keys, static_cast<Key>(code));
  } else if (which.control.kind == InputControl::Kind::Mouse) {
    set(input.mouse, static_cast<MouseButton>(code));
  } else {
    set(which.player == 0 ? input.buttons : input.pads[which.player].buttons, static_cast<Button>(code));
  }
}

const std::vector<std::string>& Verbs() {
  static const std::vector<std::string> kVerbs{"move", "look", "tap", "hold", "release", "point", "wheel"};
  return kVerbs;
}

// A title has words in it, and neither starts with a number nor names a change.
bool LooksLikeChange(const text::Row& row) {
  const std::string first = text::Fold(row[0].text);
  const auto isVerb = [](const std::string& word) { return std::count(Verbs().begin(), Verbs().end(), word) > 0; };
  return (!first.empty() && text::IsDigit(first[0])) || isVerb(first) || isVerb(text::Fold(row[1].text));
}

class ScriptReader {
 public:
  ScriptReader(std::string bytes, const std::string& file) : table_(std::move(bytes), file, text::Layout::Words) {}

  std::map<std::int64_t, Input> Read() {
    table_.SkipTitle(LooksLikeChange);
    std::optional<std::int64_t> before;
    for (text::Row row; table_.Next(row);) {
      const std::int64_t tick = table_.Integer(row[0], "the tick", 0, std::numeric_limits<int>::max());
      if (before && tick < *before) {
        table_.Fail(row[0], "tick " + std::to_string(tick) + " comes after tick " + std::to_string(*before) +
                                "; lines must be in order of time");
      }
      before = tick;
      AdvanceTo(tick);
      Apply(row);
    }
    if (!before) return {};
    AdvanceTo(tick_ + 1);
    changes_[tick_] = input_;
    return std::move(changes_);
  }

 private:
  void AdvanceTo(std::int64_t tick) {
    while (tick_ < tick) {
      changes_[tick_] = input_;
      input_.NextTick();
      tick_ = tapped_.empty() ? tick : tick_ + 1;
      for (const ScriptControl control : tapped_) SetControl(input_, control, false);
      tapped_.clear();
    }
  }

  void Apply(const text::Row& row) {
    const bool namesPlayer = text::Fold(row[1].text) == "player";
    const int player = namesPlayer ? static_cast<int>(table_.Integer(row[2], "the player", 0, kMaxPlayers - 1)) : 0;
    const std::size_t at = namesPlayer ? 3 : 1;
    if (player > 0) input_.pads[player].connected = true;

    const std::string verb = text::Fold(row[at].text);
    std::size_t values = 1;
    if (verb == "move" || verb == "look") {
      Pad& pad = input_.pads[player];
      Vec2& stick = verb == "move" ? (player == 0 ? input_.move : pad.move) : (player == 0 ? input_.look : pad.look);
      stick = Vec2{ReadWithin(row[at + 1], "the stick's X", 1), ReadWithin(row[at + 2], "the stick's Y", 1)};
      values = 2;
    } else if (verb == "tap" || verb == "hold" || verb == "release") {
      const ScriptControl control{player, ReadControl(row[at + 1])};
      if (!control.control.IsOnPad()) RefuseOtherPlayers(row[at + 1], player);
      std::erase(tapped_, control);
      if (verb != "hold") SetControl(input_, control, false);
      if (verb != "release") SetControl(input_, control, true);
      if (verb == "tap") tapped_.push_back(control);
    } else if (verb == "point") {
      RefuseOtherPlayers(row[at], player);
      input_.pointer =
          Vec2{ReadWithin(row[at + 1], "the pointer's X", 10), ReadWithin(row[at + 2], "the pointer's Y", 1)};
      values = 2;
    } else if (verb == "wheel") {
      RefuseOtherPlayers(row[at], player);
      input_.wheel += ReadWithin(row[at + 1], "the number of notches", 100);
    } else {
      table_.Fail(row[at], std::string(namesPlayer ? "the player" : "the tick") +
                               " must be followed by move, look, tap, hold, release, point or wheel, not " +
                               text::Quote(row[at].text) + text::DidYouMean(row[at].text, Verbs()));
    }
    table_.RefuseExtra(row, at + 1 + values);
  }

  void RefuseOtherPlayers(const text::Field& field, int player) const {
    if (player > 0) table_.Fail(field, "only player 0 has the keyboard and the mouse");
  }

  float ReadWithin(const text::Field& field, const std::string& what, int limit) {
    const double value = table_.Number(field, what);
    if (std::abs(value) > limit) {
      const std::string end = std::to_string(limit);
      table_.Fail(field, what + " must be from -" + end + " to " + end + ", not " + text::Quote(field.text));
    }
    return static_cast<float>(value);
  }

  [[nodiscard]] InputControl ReadControl(const text::Field& field) const {
    const auto isButton = [](InputControl control) { return control.kind != InputControl::Kind::PadTilt; };
    if (const auto found = detail::ControlNamed(field.text); found && isButton(*found)) return *found;
    const std::string examples = "; buttons have names such as A, Start, KeySpace and MouseLeft";
    if (field.text.empty()) table_.Fail(field, "the button is missing" + examples);
    std::vector<std::string> names;
    for (const InputControl control : detail::AllControls()) {
      if (isButton(control)) names.push_back(detail::NameOf(control));
    }
    // Most often it is a key without its prefix.
    const std::string asKey = text::Fold("Key" + std::string(field.text));
    const auto key = std::find_if(names.begin(), names.end(),
                                  [&](const std::string& name) { return text::Fold(name).starts_with(asKey); });
    const std::string hint = text::DidYouMean(key != names.end() ? std::string_view(*key) : field.text, names);
    table_.Fail(field, "there is no button " + text::Quote(field.text) + hint + examples);
  }

  text::Table table_;
  std::int64_t tick_ = 1;
  Input input_;
  std::vector<ScriptControl> tapped_;  // They come up in the next tick.
  std::map<std::int64_t, Input> changes_;
};

}  // namespace

Script::Script(std::string bytes, const std::string& file) : changes_(ScriptReader(std::move(bytes), file).Read()) {}

Input Script::At(std::int64_t tick) const {
  auto change = changes_.upper_bound(tick);
  if (change == changes_.begin()) return {};
  Input input = (--change)->second;
  if (change->first < tick) input.NextTick();
  return input;
}

}  // namespace butai::host
