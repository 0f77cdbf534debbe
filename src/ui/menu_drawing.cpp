#include <algorithm>

#include "layout.hpp"
#include "text/utf8.hpp"

namespace butai::ui {
namespace {

// In pixels.
constexpr float kPanelBorderWidth = 1.5f;
constexpr float kScrollBarWidth = 4;
// Opacities, relative to the text's colour.
constexpr float kBorderAlpha = 0.16f, kHintAlpha = 0.7f, kDisabledAlpha = 0.35f, kTrackAlpha = 0.25f;
constexpr float kScrollTrackAlpha = 0.15f, kScrollThumbAlpha = 0.7f;
// Text has an outline on a panel that is more transparent than this.
constexpr float kMinSolidPanelAlpha = 0.5f;
// Estimated widths of narrow characters, in ems.
constexpr float kCapitalWidth = 0.66f, kLetterWidth = 0.53f;
// From here on, characters count as one em wide, as kana are. So does the U+FFFD that is drawn for a bad byte.
constexpr char32_t kFirstWideCharacter = 0x800;

// The width of the longest line, in ems. Fonts are not known here, so the estimate is a little too wide.
float EstimateWidth(std::string_view text) {
  float longest = 0;
  float line = 0;
  while (!text.empty()) {
    const text::CodePoint character = text::FirstCodePoint(text);
    text.remove_prefix(std::max<std::size_t>(character.size, 1));
    if (character.value == U'\n') {
      line = 0;
    } else if (character.size == 0 || character.value >= kFirstWideCharacter) {
      line += 1;
    } else {
      line += character.value >= U'A' && character.value <= U'Z' ? kCapitalWidth : kLetterWidth;
    }
    longest = std::max(longest, line);
  }
  return longest;
}

Color Faded(Color color, float part) { return color.WithAlpha(color.a * part); }

}  // namespace

class MenuPainter {
 public:
  MenuPainter(const Menu& menu, DrawList& list) : menu_(menu), list_(list), layout_(menu), theme_(layout_.theme) {}

  void Paint() {
    const float size = theme_.textSize;
    if (menu_.GetStage().IsPaused()) list_.AddFade(theme_.shade);
    list_.AddRect({Anchor::Center, layout_.panel.Center(), layout_.panel.Size(), theme_.panel, size * em::kPanelRadius,
                   kPanelBorderWidth, theme_.text.WithAlpha(kBorderAlpha * theme_.panel.a)});
    PaintText(menu_.options.title, Raised(layout_.title, size * em::kTitleRaise), size * em::kTitleSize, theme_.accent);
    PaintText(menu_.options.text, Raised(layout_.text, size * em::kTextRaise), size * em::kTextSize, theme_.text);

    const int selected = menu_.Selected();
    const int end = layout_.firstShown + layout_.shownCount;
    float highlight = -1;
    if (selected >= 0) {
      highlight = menu_.highlight_ < 0 ? static_cast<float>(selected) : menu_.highlight_;
      highlight = std::clamp(highlight, static_cast<float>(layout_.firstShown), static_cast<float>(end - 1));
      const Area bar = layout_.RowArea(highlight);
      Fill(bar.Center(), bar.Size() - Vec2(0, size * em::kBarGap), theme_.accent, size * em::kBarRadius);
      PaintText(menu_.rows_[selected].item.hint, Raised(layout_.hint, size * em::kHintRaise), size * em::kHintSize,
                Faded(theme_.text, kHintAlpha));
    }
    for (int index = layout_.firstShown; index < end; ++index) {
      const float covered = std::max(0.0f, 1 - std::abs(highlight - static_cast<float>(index)));
      isOnBar_ = covered > 0.5f;
      PaintRow(index, Lerp(theme_.text, theme_.selectedText, covered),
               Lerp(theme_.accent, theme_.selectedText, covered));
    }
    PaintScrollBar();
  }

 private:
  static Area Raised(const Area& area, float by) { return {area.low - Vec2(0, by), area.high - Vec2(0, by)}; }

  void Fill(Vec2 center, Vec2 size, Color color, float radius) {
    list_.AddRect({Anchor::Center, center, size, color, radius});
  }

  // Text that would be too long is made smaller.
  void PaintText(std::string_view text, const Area& area, float size, Color color, Anchor pivot = Anchor::Center) {
    if (text.empty()) return;
    list_.AddText(text, {.anchor = Anchor::Center,
                         .offset = {pivot == Anchor::Left ? area.low.x : area.Center().x, area.Center().y},
                         .size = std::min(size, area.Size().x / EstimateWidth(text)),
                         .color = color,
                         .pivot = pivot,
                         .font = theme_.font,
                         .outlined = theme_.panel.a < kMinSolidPanelAlpha && !isOnBar_});
  }

  void PaintRow(int index, Color textColor, Color accent) {
    const Menu::Row& row = menu_.rows_[index];
    const float size = theme_.textSize;
    if (!row.item.enabled) textColor = accent = Faded(theme_.text, kDisabledAlpha);
    Area label = layout_.RowArea(static_cast<float>(index));
    label.low.x += size * em::kRowPadding;
    label.high.x -= size * em::kRowPadding;
    if (row.kind == Menu::Kind::Button || row.kind == Menu::Kind::Back) {
      PaintText(row.item.label, label, size, textColor);
      return;
    }
    const Area control = layout_.ControlArea(index);
    label.high.x = control.low.x - size * em::kLabelGap;
    PaintText(row.item.label, label, size, textColor, Anchor::Left);
    const float middle = control.Center().y;
    if (row.kind == Menu::Kind::Slider) {
      const float filled = control.Size().x * row.value;
      const float thickness = size * em::kTrackThickness;
      Fill(control.Center(), {control.Size().x, thickness}, Faded(textColor, kTrackAlpha), thickness / 2);
      Fill({control.low.x + filled / 2, middle}, {filled, thickness}, accent, thickness / 2);
      Fill({control.low.x + filled, middle}, Vec2(size * em::kKnobSize), textColor, size * em::kKnobSize / 2);
    } else {
      const Vec2 arrow{size * em::kArrowHalfWidth, 0};
      PaintText("<", {control.low - arrow, Vec2(control.low.x, control.high.y) + arrow}, size * em::kArrowSize, accent);
      PaintText(">", {Vec2(control.high.x, control.low.y) - arrow, control.high + arrow}, size * em::kArrowSize,
                accent);
      PaintText(row.choices[static_cast<std::size_t>(row.value)], {control.low + arrow, control.high - arrow}, size,
                textColor);
    }
  }

  void PaintScrollBar() {
    const auto count = static_cast<float>(menu_.rows_.size());
    const auto shown = static_cast<float>(layout_.shownCount);
    if (shown >= count) return;
    const float height = layout_.rows.Size().y;
    const float x = (layout_.rows.high.x + layout_.panel.high.x) / 2;
    const float middle = layout_.rows.low.y + height * (static_cast<float>(layout_.firstShown) + shown / 2) / count;
    Fill({x, layout_.rows.Center().y}, {kScrollBarWidth, height}, Faded(theme_.text, kScrollTrackAlpha),
         kScrollBarWidth / 2);
    Fill({x, middle}, {kScrollBarWidth, height * shown / count}, Faded(theme_.text, kScrollThumbAlpha),
         kScrollBarWidth / 2);
  }

  const Menu& menu_;
  DrawList& list_;
  MenuLayout layout_;
  const Theme& theme_;
  bool isOnBar_ = false;
};

void Menu::OnDraw(DrawList& list) const {
  if (FindFrontMenu(GetStage()) == this) MenuPainter(*this, list).Paint();
}

}  // namespace butai::ui
