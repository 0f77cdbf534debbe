#include "layout.hpp"

#include <algorithm>

namespace butai::ui {

const Theme& ThemeOf(const Stage& stage) {
  static const Theme kDefault;
  const auto* theme = stage.FindData<Theme>();
  return theme != nullptr ? *theme : kDefault;
}

MenuLayout::MenuLayout(const Menu& menu) : theme(ThemeOf(menu.GetStage())) {
  constexpr float kScreenMargin = 16;
  constexpr float kMaxTextSize = 200;
  constexpr float kTitleLineSpacing = 1.8f;
  const MenuOptions& options = menu.options;
  const float size = theme.textSize = theme.textSize > 1 ? std::min(theme.textSize, kMaxTextSize) : 1;
  const float padding = size * em::kPanelPadding;
  const auto lines = static_cast<float>(std::count(options.text.begin(), options.text.end(), '\n') + 1);
  const bool hasHints =
      std::any_of(menu.rows_.begin(), menu.rows_.end(), [](const Menu::Row& row) { return !row.item.hint.empty(); });
  const float titleHeight = options.title.empty() ? 0 : size * em::kTitleSize * kTitleLineSpacing;
  const float textHeight = options.text.empty() ? 0 : size * (em::kTextSize * kLineSpacing * lines + em::kTextMargin);
  const float hintHeight = hasHints ? size * em::kHintHeight : 0;
  const float frame = 2 * padding + titleHeight + textHeight + hintHeight;

  rowHeight = size * em::kRowHeight;
  const int count = static_cast<int>(menu.rows_.size());
  const float maxHalfHeight = kHalfScreenHeight - kScreenMargin;
  shownCount = std::min(count, std::max(1, static_cast<int>((2 * maxHalfHeight - frame) / rowHeight)));
  const int selected = std::max(menu.Selected(), 0);
  firstShown = std::max(std::min(menu.firstShown_, selected), selected - shownCount + 1);
  firstShown = std::clamp(firstShown, 0, count - shownCount);

  const float rowsHeight = rowHeight * static_cast<float>(shownCount);
  const Vec2 half = Vec2(options.width, frame + rowsHeight) / 2.0f;
  const float maxOffset = std::max(maxHalfHeight - half.y, 0.0f);
  const Vec2 center{options.offset.x, std::clamp(options.offset.y, -maxOffset, maxOffset)};
  panel = {center - half, center + half};
  float top = panel.low.y + padding;
  const auto next = [&](float height) {
    top += height;
    return Area{{panel.low.x + padding, top - height}, {panel.high.x - padding, top}};
  };
  title = next(titleHeight);
  text = next(textHeight);
  rows = next(rowsHeight);
  hint = next(hintHeight);
}

Area MenuLayout::RowArea(float index) const {
  const float top = rows.low.y + rowHeight * (index - static_cast<float>(firstShown));
  return {{rows.low.x, top}, {rows.high.x, top + rowHeight}};
}

Area MenuLayout::ControlArea(int index) const {
  const Area row = RowArea(static_cast<float>(index));
  return {{row.Center().x + theme.textSize * em::kControlLeft, row.low.y},
          {row.high.x - theme.textSize * em::kControlRight, row.high.y}};
}

int MenuLayout::RowAt(Vec2 point) const {
  if (!rows.Contains(point)) return -1;
  return firstShown + std::min(static_cast<int>((point.y - rows.low.y) / rowHeight), shownCount - 1);
}

}  // namespace butai::ui
