// A menu's items, and the stack of open menus.
#include "butai/ui/menu.hpp"

#include <algorithm>

#include "butai/core/misuse.hpp"
#include "controls.hpp"
#include "layout.hpp"

namespace butai::ui {
namespace {

constexpr std::string_view kMenuTag = "ui::Menu";

class PauseButton : public GameObject {
 public:
  explicit PauseButton(Menu::Callback open) : open_(std::move(open)) {}

  void OnCreate() override { SetUpdatesWhilePaused(true); }
  void OnUpdate(float /*dt*/) override {
    Stage& stage = GetStage();
    if (!WasStartPressed(GetInput()) && !GetInput().keys.WasPressed(Key::Escape)) return;
    if (FindFrontMenu(stage) == nullptr && !stage.IsChangingScene()) open_(stage);
  }

 private:
  Menu::Callback open_;
};

std::function<void(Stage&, float)> IgnoringValue(Menu::Callback action) {
  if (!action) return {};
  return [action = std::move(action)](Stage& stage, float /*value*/) { action(stage); };
}

}  // namespace

void AddPauseButton(Stage& stage, Menu::Callback open) {
  if (!open) ReportMisuse("AddPauseButton needs a function that opens a menu.");
  stage.AddGameObject<PauseButton>(std::move(open));
}

Menu* FindFrontMenu(const Stage& stage) {
  Menu* front = nullptr;
  for (const Handle<Menu> handle : stage.Group<Menu>(kMenuTag)) {
    Menu& menu = stage.Get(handle);
    bool isOn = true;
    for (const GameObject* at = &menu; at != nullptr; at = stage.Find(at->Parent())) {
      isOn = isOn && at->IsEnabled() && at->IsVisible();
    }
    if (isOn) front = &menu;
  }
  return front;
}

MenuItem& Menu::AddRow(Row row) { return rows_.emplace_back(std::move(row)).item; }

MenuItem& Menu::Add(std::string label, Callback onChoose) {
  return AddRow({{std::move(label)}, Kind::Button, IgnoringValue(std::move(onChoose))});
}

MenuItem& Menu::AddBack(std::string label, Callback onChoose) {
  return AddRow({{.label = std::move(label), .closes = true}, Kind::Back, IgnoringValue(std::move(onChoose))});
}

MenuItem& Menu::AddSlider(std::string label, float value, std::function<void(Stage&, float)> onChange, float step) {
  if (!(step >= 0.001f && step <= 1)) {
    ReportMisuse("The slider \"" + label + "\" runs from 0 to 1, so it needs a step from 0.001 to 1.");
  }
  return AddRow({{std::move(label)}, Kind::Slider, std::move(onChange), value > 0 ? std::min(value, 1.0f) : 0, step});
}

MenuItem& Menu::AddChoice(std::string label, std::vector<std::string> choices, int chosen,
                          std::function<void(Stage&, int)> onChange) {
  if (choices.empty()) ReportMisuse("The item \"" + label + "\" needs at least one choice.");
  // It often comes from a save, which may be of a version with more choices.
  chosen = std::clamp(chosen, 0, static_cast<int>(choices.size()) - 1);
  auto callback = [onChange = std::move(onChange)](Stage& stage, float value) {
    if (onChange) onChange(stage, static_cast<int>(value));
  };
  return AddRow(
      {{std::move(label)}, Kind::Choice, std::move(callback), static_cast<float>(chosen), 1, std::move(choices)});
}

void Menu::CheckIndex(int index) const {
  if (index >= 0 && index < static_cast<int>(rows_.size())) return;
  ReportMisuse("This menu has no item " + std::to_string(index) + ". It has " + std::to_string(rows_.size()) +
               ", numbered from 0.");
}

MenuItem& Menu::GetItem(int index) {
  CheckIndex(index);
  return rows_[index].item;
}

int Menu::Selected() const {
  const int count = static_cast<int>(rows_.size());
  for (int step = 0; step < count; ++step) {
    if (rows_[(selected_ + step) % count].item.enabled) return (selected_ + step) % count;
  }
  return -1;
}

void Menu::Select(int index) {
  CheckIndex(index);
  selected_ = index;
}

int Menu::BackIndex() const {
  const auto back = std::find_if(rows_.begin(), rows_.end(),
                                 [](const Row& row) { return row.kind == Kind::Back && row.item.enabled; });
  return back != rows_.end() ? static_cast<int>(back - rows_.begin()) : -1;
}

void Menu::OnCreate() {
  AddTag(kMenuTag);
  SetUpdatesWhilePaused(true);
  pointer_ = GetInput().pointer;
  GetStage().ConsumeInput();
  if (options.pauses) GetStage().SetPaused(true);
}

void Menu::OnDestroy() {
  if (!options.pauses) return;
  const std::vector<Handle<Menu>> others = GetStage().Group<Menu>(kMenuTag);
  if (std::none_of(others.begin(), others.end(), [&](Handle<Menu> other) { return Get(other).options.pauses; })) {
    GetStage().SetPaused(false);
  }
}

void Menu::Describe(Fields& fields) const {
  const int selected = Selected();
  fields.Add("selected", selected >= 0 ? std::string_view(rows_[selected].item.label) : "");
  for (const Row& row : rows_) {
    if (row.kind == Kind::Slider || row.kind == Kind::Choice) fields.Add(row.item.label, row.value);
  }
  if (!fields.WantsAllState()) return;
  fields.Add("pauses", options.pauses);
  fields.Add("delay", options.delay);
  fields.Add("age", age_);
  fields.Add("dragged", dragged_);
  for (const Row& row : rows_) {
    fields.Add("kind", row.kind);
    fields.Add("enabled", row.item.enabled);
    fields.Add("closes", row.item.closes);
    fields.Add("step", row.step);
  }
}

}  // namespace butai::ui
