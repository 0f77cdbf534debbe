// Plays quest within a test, on its own levels or on a small one drawn for the test.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "platform/files.hpp"
#include "quest/hero.hpp"
#include "quest/quest.hpp"
#include "support/paths.hpp"

namespace quest::test {

using Rows = std::vector<std::string>;

inline std::string ReadLevel(const std::string& name, const Rows& rows) {
  if (rows.empty()) return platform::ReadFile(platform::ToUtf8(butai::test::SourcePath("samples/quest/levels") / name));
  std::string map =
      "type octile\nheight " + std::to_string(rows.size()) + "\nwidth " + std::to_string(rows[0].size()) + "\nmap\n";
  for (const std::string& row : rows) map += row + "\n";
  return map;
}

class Keep {
 public:
  /// `rows` stands in for every level.
  explicit Keep(const Rows& rows, std::string_view scene = "level1", std::uint64_t seed = 1)
      : stage({.seed = seed, .readFile = [rows](const std::string& name) { return ReadLevel(name, rows); }}) {
    for (const NamedScene& each : Scenes()) stage.AddScene(each.name, each.build);
    stage.ChangeScene(scene);
  }

  template <class T>
  T& Nth(std::size_t index = 0) {
    return stage.Get(stage.Objects<T>().at(index));
  }
  Hero& Player() { return Nth<Hero>(); }
  int Hp() { return Player().Fight().health.Hp(); }
  void PutHero(Vec2 place) { Player().Teleport(FromGround(place, 0.6f)); }

  void Wait(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      stage.Step(input);
      input.NextTick();
    }
  }
  void Tap(Button button, int thenWait = 1) {
    input.buttons.Press(button);
    Wait(1);
    input.buttons.Release(button);
    Wait(thenWait);
  }
  /// Plays until `done`, and returns how many ticks that took. It fails the test after `limit`.
  template <class Condition>
  int Until(Condition done, int limit = 900) {
    int ticks = 0;
    for (; !done() && ticks < limit; ++ticks) Wait(1);
    EXPECT_TRUE(done()) << "gave up at tick " << stage.TickCount();
    return ticks;
  }
  int UntilState(const GameObject& object, std::string_view path, int limit = 900) {
    SCOPED_TRACE(path);
    return Until([&] { return object.StatePath() == path; }, limit);
  }
  int UntilScene(std::string_view scene) {
    SCOPED_TRACE(scene);
    return Until([&] { return stage.SceneName() == scene; });
  }
  bool Shows(std::string_view words) {
    DrawList list;
    stage.Draw(list);
    return std::any_of(list.Texts().begin(), list.Texts().end(),
                       [&](const auto& text) { return text.text.find(words) != std::string::npos; });
  }

  Stage stage;
  Input input;
};

}  // namespace quest::test
