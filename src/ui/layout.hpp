// Where the parts of a menu are, for drawing and for the mouse alike. Everything is measured from the centre of the
// screen, as Input::pointer is, so the shape of the window doesn't matter.
#pragma once

#include "butai/ui/menu.hpp"

namespace butai::ui {

struct Area {
  Vec2 low{};
  Vec2 high{};

  [[nodiscard]] Vec2 Center() const { return (low + high) / 2.0f; }
  [[nodiscard]] Vec2 Size() const { return high - low; }
  [[nodiscard]] bool Contains(Vec2 point) const {
    return point.x >= low.x && point.x < high.x && point.y >= low.y && point.y < high.y;
  }
};

struct MenuLayout {
  explicit MenuLayout(const Menu& menu);

  // Of any row, shown or not, or of a place between two.
  [[nodiscard]] Area RowArea(float index) const;
  // The part of a row that holds a slider's track or a choice.
  [[nodiscard]] Area ControlArea(int index) const;
  // -1 if no row is shown there.
  [[nodiscard]] int RowAt(Vec2 point) const;

  Theme theme;
  Area panel, title, text, rows, hint;
  float rowHeight = 0;
  int firstShown = 0;
  int shownCount = 0;
};

inline constexpr float kHalfScreenHeight = 360;
inline constexpr float kLineSpacing = 1.3f;

// A menu's sizes, in ems: multiples of Theme::textSize.
namespace em {
inline constexpr float kPanelPadding = 0.8f, kPanelRadius = 0.6f;
inline constexpr float kTitleSize = 1.5f, kTitleRaise = 0.25f;
inline constexpr float kTextSize = 0.8f, kTextRaise = 0.3f, kTextMargin = 0.8f;
inline constexpr float kHintSize = 0.7f, kHintRaise = -0.25f, kHintHeight = 1.5f;
inline constexpr float kRowHeight = 1.9f, kRowPadding = 0.6f, kLabelGap = 0.5f;
inline constexpr float kBarGap = 0.2f, kBarRadius = 0.35f;
inline constexpr float kControlLeft = 0.4f, kControlRight = 0.8f;
inline constexpr float kTrackThickness = 0.24f, kKnobSize = 0.7f;
inline constexpr float kArrowSize = 0.9f, kArrowHalfWidth = 0.6f;
}  // namespace em

const Theme& ThemeOf(const Stage& stage);
// The newest menu that is switched on and visible, or null.
Menu* FindFrontMenu(const Stage& stage);

}  // namespace butai::ui
