#include "input/control_names.hpp"

#include <map>
#include <utility>

#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace butai {
namespace {

class ControlTable {
 public:
  struct Names {
    std::string name;
    std::string label;
  };

  static const ControlTable& Get() {
    static const ControlTable kTable;
    return kTable;
  }
  [[nodiscard]] const Names& NamesOf(InputControl control) const {
    const auto found = names_.find({control.kind, control.code});
    return found != names_.end() ? found->second : noNames_;
  }

  std::vector<InputControl> all;
  std::map<std::string, InputControl, std::less<>> byFoldedName;

 private:
  ControlTable() {
    Add(Button::A, "", "A|B|X|Y|Up:D-pad up|Down:D-pad down|Left:D-pad left|Right:D-pad right");
    Add(Button::LeftShoulder, "", "LeftShoulder:LB|RightShoulder:RB|LeftTrigger:LT|RightTrigger:RT");
    Add(Button::LeftStick, "", "LeftStick:Left stick click|RightStick:Right stick click|Back|Start");
    Add(Tilt::MoveLeft, "Move", "Left:Left stick left|Right:Left stick right|Down:Left stick down|Up:Left stick up");
    Add(Tilt::LookLeft, "Look",
        "Left:Right stick left|Right:Right stick right|Down:Right stick down|Up:Right stick up");
    Add(MouseButton::Left, "Mouse",
        "Left:Left click|Right:Right click|Middle:Middle click|Back:Mouse 4|Forward:Mouse 5");
    Add(Key::A, "Key", "A|B|C|D|E|F|G|H|I|J|K|L|M|N|O|P|Q|R|S|T|U|V|W|X|Y|Z|1|2|3|4|5|6|7|8|9|0");
    Add(Key::Enter, "Key",
        "Enter|Escape:Esc|Backspace|Tab|Space|Minus:-|Equals:=|LeftBracket:[|RightBracket:]|Backslash:\\");
    Add(Key::Semicolon, "Key", "Semicolon:;|Apostrophe:'|Grave:`|Comma:,|Period:.|Slash:/|CapsLock:Caps Lock");
    Add(Key::F1, "Key", "F1|F2|F3|F4|F5|F6|F7|F8|F9|F10|F11|F12");
    Add(Key::Insert, "Key", "Insert|Home|PageUp:Page Up|Delete|End|PageDown:Page Down|Right|Left|Down|Up");
    Add(Key::Keypad1, "KeyNum", "1:Num 1|2:Num 2|3:Num 3|4:Num 4|5:Num 5|6:Num 6|7:Num 7|8:Num 8|9:Num 9|0:Num 0");
    Add(Key::LeftControl, "KeyLeft", "Control:Left Ctrl|Shift:Left Shift|Alt:Left Alt");
    Add(Key::RightControl, "KeyRight", "Control:Right Ctrl|Shift:Right Shift|Alt:Right Alt");
    for (int code = 0; code < 256; ++code) {
      const auto key = static_cast<Key>(code);
      if (NamesOf(key).name.empty()) Add(key, "KeyCode", std::to_string(code) + ":Key " + std::to_string(code));
    }
  }

  // `run` names controls that follow one another, each with a label after a colon where that differs.
  void Add(InputControl control, const std::string& prefix, const std::string& run) {
    for (std::size_t at = 0; at < run.size(); ++control.code) {
      const std::string entry = run.substr(at, run.find('|', at) - at);
      at += entry.size() + 1;
      const std::size_t colon = entry.find(':');
      const Names names{prefix + entry.substr(0, colon), entry.substr(colon + 1)};
      names_[{control.kind, control.code}] = names;
      byFoldedName[text::Fold(names.name)] = control;
      all.push_back(control);
    }
  }

  std::map<std::pair<InputControl::Kind, std::uint8_t>, Names> names_;
  Names noNames_;
};

}  // namespace

std::string InputControl::Label() const {
  return character != 0 ? text::ToUtf8(character) : ControlTable::Get().NamesOf(*this).label;
}

InputControl detail::OnLayout(InputControl control, const detail::KeyboardLayout& layout) {
  const bool isTyped = control.kind == InputControl::Kind::Keyboard && control.code < layout.characters.size();
  control.character = isTyped ? layout.characters[control.code] : u'\0';
  return control;
}

const std::string& detail::NameOf(InputControl control) { return ControlTable::Get().NamesOf(control).name; }

std::optional<InputControl> detail::ControlNamed(std::string_view name) {
  const auto& known = ControlTable::Get().byFoldedName;
  const auto found = known.find(text::Fold(name));
  return found != known.end() ? std::optional(found->second) : std::nullopt;
}

const std::vector<InputControl>& detail::AllControls() { return ControlTable::Get().all; }

}  // namespace butai
