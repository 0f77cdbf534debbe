// A game that prints what it meets, and fails on request.
#include <butai/app.hpp>
#include <butai/level.hpp>
#include <butai/stage.hpp>
#include <cstdio>
#include <cstdlib>

using namespace butai;

namespace {

void Print(const std::string& line) {
  std::printf("%s\n", line.c_str());
  std::fflush(stdout);
}

struct Probe : GameObject {
  std::string label;

  void OnCreate() override {
    label = Actions(*this).Label({"Any", {Key::Z}});
    Print("label " + label);
    Print("count " + std::to_string(SaveData(GetStage()).GetInt("count")));
  }
  void OnUpdate(float /*dt*/) override {
    if (const auto control = Actions(*this).PressedControl()) Print("pressed " + control->Label());
    if (GetStage().TickCount() % 10 == 0) Print("tick " + std::to_string(GetStage().TickCount()));
  }
  void OnKeyPressed(Key key) override {
    SaveData save(GetStage());
    if (key == Key::S) save.Set("count", save.GetInt("count") + 1);
    if (key == Key::B) save.Set("large", std::string(100'000, 'x'));
    if (key == Key::N) GetStage().ChangeScene("main");
    if (key == Key::T) throw std::runtime_error("<b>壊れた</b>");
    if (key == Key::C) std::abort();
    if (key == Key::E) GetStage().Quit();
  }
  void Describe(Fields& fields) const override { fields.Add("label", label); }
  void OnDraw(DrawList& list) const override { list.AddText("舞台 " + label, {.anchor = Anchor::Center, .size = 64}); }
};

// A destructor that ran too early would show.
struct Word {
  std::string text = "none";
  ~Word() { text.assign("destroyed"); }
};

}  // namespace

int main(int argc, char** argv) {
  Word word;
  const auto build = [&](Stage& stage) {
    Print("word " + word.text);
    Print("kind " + level::Load(stage, "名簿.csv", {.encoding = "CP932"}).objects.at(0).kind);
    stage.AddGameObject<Probe>();
  };
  return Run(argc, argv,
             {.title = "Probe",
              .scenes = {{"main", build}},
              .flags = {{"--word", "TEXT", "To print", [&](const FlagValue& value) { word.text = value.Text(); }}}});
}
