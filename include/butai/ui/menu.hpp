// Menus for pads, keys and the mouse. Lengths are pixels of a window 720 high, and scale with the window.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "butai/math/timer.hpp"
#include "butai/stage/stage.hpp"

namespace butai::ui {

/// How all menus look and sound. Change it once, through `stage.GetData<ui::Theme>()`.
struct Theme {
  /// The system's Japanese font draws the characters that it lacks.
  AssetName font{};
  float textSize = 26;
  Color text = Color::Hex(0xF2F0EA);
  /// Of the title, and of the bar behind the selected item.
  Color accent = Color::Hex(0xF5C04A);
  Color selectedText = Color::Hex(0x1A1810);
  Color panel = Color::Hex(0x12141C).WithAlpha(0.9f);
  /// Laid over the game while it is paused.
  Color shade = colors::kBlack.WithAlpha(0.45f);
  AssetName moveSound{};
  AssetName chooseSound{};
  AssetName backSound{};
};

struct MenuOptions {
  std::string title{};
  /// Lines under the title, such as a question or a score.
  std::string text{};
  /// The game is paused until the last such menu is closed.
  bool pauses = false;
  /// Of its centre from the centre of the screen, rightward and downward. A 4:3 window reaches 480 to each side.
  Vec2 offset{0, 0};
  float width = 440;
  /// It takes no input for so many seconds, so that a player who is mashing a button doesn't choose by accident.
  float delay = 0;
};

struct MenuItem {
  std::string label;
  /// Shown at the bottom of the menu while it is selected.
  std::string hint{};
  /// If not, it is dimmed and skipped.
  bool enabled = true;
  /// Choosing it also closes the menu.
  bool closes = false;
};

/// An object that takes all input for as long as it exists. Of several, the newest is shown and the others wait.
/// Snapshots copy its functions, so they may capture values and handles, but never `this` or a reference.
class Menu : public GameObject {
 public:
  using Callback = std::function<void(Stage&)>;

  explicit Menu(MenuOptions menuOptions = {}) : options(std::move(menuOptions)) {}

  /// The result of each Add lasts until the next.
  MenuItem& Add(std::string label, Callback onChoose);
  /// An item that closes the menu. B, Esc and the right mouse button choose it too.
  MenuItem& AddBack(std::string label, Callback onChoose = {});
  /// A value from 0 to 1, which a press moves by `step`.
  MenuItem& AddSlider(std::string label, float value, std::function<void(Stage&, float)> onChange, float step = 0.1f);
  /// One of several, by its index.
  MenuItem& AddChoice(std::string label, std::vector<std::string> choices, int chosen,
                      std::function<void(Stage&, int)> onChange);

  /// By its index, in order of adding.
  [[nodiscard]] MenuItem& GetItem(int index);
  /// The selected item's index, or -1 if none is enabled.
  [[nodiscard]] int Selected() const;
  void Select(int index);

  /// A class that overrides one of these must call it too.
  void OnCreate() override;
  void OnUpdate(float dt) override;
  void OnDestroy() override;
  void OnDraw(DrawList& list) const override;
  void Describe(Fields& fields) const override;

  MenuOptions options;

 private:
  friend struct MenuLayout;
  friend class MenuPainter;
  enum class Kind : std::uint8_t { Button, Back, Slider, Choice };
  struct Row {
    MenuItem item;
    Kind kind = Kind::Button;
    std::function<void(Stage&, float)> callback{};
    float value = 0;
    float step = 1;
    std::vector<std::string> choices{};
  };

  MenuItem& AddRow(Row row);
  void CheckIndex(int index) const;
  void HandleDirections(const Input& input, float dt);
  void HandleMouse(const Input& input);
  void HandleButtons(const Input& input);
  void Move(int by, bool wraps);
  void Adjust(int by);
  void Choose(int index);
  void SetRowValue(int index, float value);
  [[nodiscard]] int BackIndex() const;
  void CloseUntilUnpaused();

  std::vector<Row> rows_;
  int selected_ = 0;
  int firstShown_ = 0;
  int dragged_ = -1;
  float highlight_ = -1;  // The animated position of the selection bar, in rows.
  float age_ = 0;
  float wheel_ = 0;
  Vec2 pointer_{};
  Vec2 heldDirection_{};
  Timer repeat_;
  bool wasAcceptingInput_ = false;
};

/// Start or Esc then calls `open`, unless a menu is open already. Call it in each scene that can be paused.
void AddPauseButton(Stage& stage, Menu::Callback open);

}  // namespace butai::ui
