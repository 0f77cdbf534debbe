#include "director.hpp"

#include <algorithm>

#include "goal.hpp"
#include "hero.hpp"
#include "levels.hpp"
#include "menus.hpp"

namespace quest {

void Director::OnCreate() {
  static const StateChart kActs([](ChartBuilder<Director, Act>& chart) {
    const auto heroIsDead = [](Director& d) { return d.GetStage().GetShared<Hero>("Player").IsDead(); };
    const auto applause = [](Director& d) { return d.level_ == kLevelCount ? 2.5f : 0.8f; };
    chart.Add(Act::Play, "Play")
        .Execute(&Director::Play)
        .When("the hero fell", heroIsDead, Act::Fall)
        .On<LevelCleared>([=](Director& d, const LevelCleared&) { return !heroIsDead(d); }, Act::Cleared);
    chart.Add(Act::Fall, "Fall").Enter(&Director::Fall).After(1.2f, Act::Offer);
    chart.Add(Act::Offer, "Offer").Enter([](Director& d) { OpenDeathMenu(d.GetStage()); });
    chart.Add(Act::Cleared, "Cleared").Enter(&Director::Clear).After("applause", applause, Act::Leave);
    chart.Add(Act::Leave, "Leave").Enter(&Director::Leave);
  });
  GetStage().SetShared("Director", *this);
  UseTheme(GetStage());
  ui::AddPauseButton(GetStage(), OpenPauseMenu);
  AddStateMachine(kActs);
}

void Director::Play(float dt) {
  GetStage().GetData<Progress>().seconds += dt;
  battleMusic_.Update(dt);
  if (IsBattle()) battleMusic_.Start(4);
  Audio(*this).PlayMusic(battleMusic_.IsRunning() ? "battle.wav" : "sneak.wav", {.volume = 0.7f, .fade = 0.6f});
}

bool Director::IsBattle() const {
  const std::vector<Handle<Foe>> foes = GetStage().Group<Foe>("Foe");
  return std::any_of(foes.begin(), foes.end(), [&](Handle<Foe> foe) { return Get(foe).IsHunting(); });
}

void Director::Fall() {
  ++GetStage().GetData<Progress>().falls;
  Audio(*this).StopMusic(0.3f);
  Audio(*this).Play("fall.wav");
}

void Director::Clear() {
  ++GetStage().GetData<Progress>().levelsCleared;
  GetStage().GetShared<Hero>("Player").Celebrate();
  Audio(*this).StopMusic();
  if (level_ < kLevelCount) Audio(*this).Play("open.wav", {.pitch = 1.33f});
}

void Director::Leave() {
  if (level_ < kLevelCount) {
    GetStage().ChangeScene(SceneOfLevel(level_ + 1), {});
  } else {
    GetStage().ChangeScene("result", {.color = colors::kWhite, .outSeconds = 1, .inSeconds = 1});
  }
}

}  // namespace quest
