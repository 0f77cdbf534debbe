// The chase sample in a real window, watched through its trace.
#include <gtest/gtest.h>

#include <functional>
#include <nlohmann/json.hpp>

#include "butai/collision/queries.hpp"
#include "process.hpp"
#include "support/paths.hpp"

namespace butai::test {
namespace {

class ChaseWindow : public testing::Test {
 protected:
  static constexpr Vec3 kHome{0, 0.25f, 15};

  void Start(std::vector<std::string> command) {
    command.insert(command.end(), {"--trace", "/dev/stdout"});
    game.emplace(display.Running(command));
  }

  // Reads ticks until `done` holds, which it must within half a minute of game time.
  void Until(const std::string& what, const std::function<bool()>& done) {
    for (int ticks = 0; ticks < 1800; ++ticks) {
      ReadTick();
      if (done()) return;
    }
    throw std::runtime_error("never saw " + what);
  }

  void ReadTick() {
    const nlohmann::json line = nlohmann::json::parse(game->ReadLine().value());
    tick = line.at("tick");
    for (const nlohmann::json& object : line.at("objects")) {
      const nlohmann::json& at = object.at("pos");
      const Vec3 position{at[0].get<float>(), at[1].get<float>(), at[2].get<float>()};
      if (object.at("name") == "Player") player = position;
      if (object.at("name") == "Enemy") enemyBefore = std::exchange(enemy, position);
    }
    for (const Vec2 box : {Vec2{-8, 10.5f}, {0, 10.5f}, {8, 10.5f}, {-6, 5.5f}, {2, 5.5f}, {10, 5.5f}}) {
      const auto gap = collision::Measure(collision::Shape::Sphere(enemy, 0.25f),
                                          collision::Shape::Box(FromGround(box, 0.5f), {4, 1, 1}));
      nearestToABox = std::min(nearestToABox, gap.distance);
    }
  }

  // `push` holds the stick forward (1), back (-1) or not at all.
  void LureTheEnemyAndLeave(const std::function<void(int)>& push) {
    Until("half a second", [&] { return tick >= 30; });
    EXPECT_LT(Distance(enemy, kHome), 0.01f) << "it waits";
    push(1);
    Until("the player enter the map", [&] { return player.z > 1.2f; });
    push(0);
    Until("the enemy arrive", [&] { return Distance(enemy, player) < 0.7f; });
    push(-1);
    Until("the player leave the map", [&] { return player.z < 0; });
    push(0);
    Until("the enemy rest at home",
          [&] { return Distance(enemy, kHome) < 0.2f && Distance(enemy, enemyBefore) < 1e-4f; });
    EXPECT_GT(nearestToABox, 0.005f) << "it touches no box";
    EXPECT_LT(nearestToABox, 1) << "the boxes were in its way";
    game->Interrupt();
    EXPECT_EQ(game->Wait(), 0);
  }

  VirtualDisplay display;
  std::optional<Process> game;
  int tick = 0;
  Vec3 player{}, enemy{}, enemyBefore{};
  float nearestToABox = 99;
};

TEST_F(ChaseWindow, WithKeysTheEnemyWaitsComesRoundTheBoxesAndGoesHome) {
  Start({ProgramPath("chase").string()});
  LureTheEnemyAndLeave([&](int way) {
    display.Xdotool(way > 0 ? "keydown w" : way < 0 ? "keydown s" : "keyup w keyup s");
  });
}

TEST_F(ChaseWindow, WithAGamepadTheEnemyWaitsComesRoundTheBoxesAndGoesHome) {
  const ScratchFolder folder;
  Start({"BUTAI_TEST_PAD=" + folder.Write("pad", "0 0 0\n").string(), ProgramPath("chase_with_pad").string()});
  LureTheEnemyAndLeave([&](int way) { folder.Write("pad", "0 " + std::to_string(-32767 * way) + " 0\n"); });
}

}  // namespace
}  // namespace butai::test
