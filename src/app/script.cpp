#include "app/script.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <variant>
#include <vector>

#include "text/strings.hpp"
#include "text/table.hpp"

namespace butai::app {
namespace {

using Control = std::variant<Button, Key, MouseButton>;

struct ControlNames {
  ControlNames() {
    Add(Button::A, "",
        {"A", "B", "X", "Y", "Up", "Down", "Left", "Right", "LeftShoulder", "RightShoulder", "LeftTrigger",
         "RightTrigger", "LeftStick", "RightStick", "Back", "Start"});
    Add(MouseButton::Left, "Mouse", {"Left", "Right", "Middle"});
    for (int letter = 0; letter < 26; ++letter)
      Add(After(Key::A, letter), "Key", {std::string(1, static_cast<char>('A' + letter))});
    for (int digit = 0; digit < 10; ++digit) Add(After(Key::Digit1, digit), "Key", {std::to_string((digit + 1) % 10)});
    for (int number = 0; number < 12; ++number) Add(After(Key::F1, number), "KeyF", {std::to_string(number + 1)});
    Add(Key::Enter, "Key", {"Enter", "Escape", "Backspace", "Tab", "Space"});
    Add(Key::Insert, "Key", {"Insert", "Home", "PageUp", "Delete", "End", "PageDown", "Right", "Left", "Down", "Up"});
    Add(Key::LeftControl, "KeyLeft", {"Control", "Shift", "Alt"});
    Add(Key::RightControl, "KeyRight", {"Control", "Shift", "Alt"});
  }

  template <class Name>
  static Name After(Name first, int steps) {
    return static_cast<Name>(static_cast<int>(first) + steps);
  }
  template <class Name>
  void Add(Name first, const std::string& prefix, std::initializer_list<std::string> run) {
    int steps = 0;
    for (const std::string& name : run) {
      names.push_back(prefix + name);
      byFoldedName.emplace(text::Fold(names.back()), After(first, steps++));
    }
  }

  std::vector<std::string> names;
  std::map<std::string, Control> byFoldedName;
};

void SetControl(Input& input, Control control, bool down) {
  const auto set = [down](auto& switches, const auto* name) {
    if (name == nullptr) return;
    down ? switches.Press(*name) : switches.Release(*name);
  };
  set(input.buttons, std::get_if<Button>(&control));
  set(input.keys, std::get_if<Key>(&control));
  set(input.mouse, std::get_if<MouseButton>(&control));
}

const std::vector<std::string>& Verbs() {
  static const std::vector<std::string> kVerbs{"move", "look", "tap", "hold", "release"};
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
      for (const Control control : tapped_) SetControl(input_, control, false);
      tapped_.clear();
    }
  }

  void Apply(const text::Row& row) {
    const std::string verb = text::Fold(row[1].text);
    if (verb == "move" || verb == "look") {
      (verb == "move" ? input_.move : input_.look) = Vec2{ReadAxis(row[2], "X"), ReadAxis(row[3], "Y")};
      table_.RefuseExtra(row, 4);
    } else if (verb == "tap" || verb == "hold" || verb == "release") {
      const Control control = ReadControl(row[2]);
      table_.RefuseExtra(row, 3);
      std::erase(tapped_, control);
      if (verb != "hold") SetControl(input_, control, false);
      if (verb != "release") SetControl(input_, control, true);
      if (verb == "tap") tapped_.push_back(control);
    } else {
      table_.Fail(row[1], "the tick must be followed by move, look, tap, hold or release, not " +
                              text::Quote(row[1].text) + text::DidYouMean(row[1].text, Verbs()));
    }
  }

  float ReadAxis(const text::Field& field, const std::string& axis) {
    const double value = table_.Number(field, "the stick's " + axis);
    if (std::abs(value) > 1)
      table_.Fail(field, "the stick's " + axis + " must be from -1 to 1, not " + text::Quote(field.text));
    return static_cast<float>(value);
  }

  [[nodiscard]] Control ReadControl(const text::Field& field) const {
    static const ControlNames kControls;
    const auto found = kControls.byFoldedName.find(text::Fold(field.text));
    if (found != kControls.byFoldedName.end()) return found->second;
    const std::string examples = "; buttons have names such as A, Start, KeySpace and MouseLeft";
    if (field.text.empty()) table_.Fail(field, "the button is missing" + examples);
    table_.Fail(field, "there is no button " + text::Quote(field.text) + text::DidYouMean(field.text, kControls.names) +
                           examples);
  }

  text::Table table_;
  std::int64_t tick_ = 1;
  Input input_;
  std::vector<Control> tapped_;  // They come up in the next tick.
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

}  // namespace butai::app
