// Replays, rewinding and memory across changes of scene, fades, menus and the pause.
#include <gtest/gtest.h>

#include <new>

#include "app/command_line.hpp"
#include "horde/heap_meter.hpp"
#include "host/session.hpp"
#include "platform/files.hpp"
#include "scenes/small_game.hpp"
#include "support/paths.hpp"

// A sanitizer would bring its own, whose blocks the meter's delete can't free.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return operator new(size); }

namespace small_game {
namespace {

const RunOptions kGame{.scenes = {{"title", BuildTitle}, {"field", BuildField}}};

int RunHeadless(std::vector<const char*> flags) {
  flags.insert(flags.begin(), {"small_game", "--headless"});
  return butai::Run(static_cast<int>(flags.size()), flags.data(), kGame);
}

// The hash, and what a player sees that no hash holds.
std::string Checkpoint(const Stage& stage) {
  DrawList list;
  stage.Draw(list, 0.5f);
  std::string checkpoint = std::to_string(stage.Hash());
  for (const auto& fade : list.Fades()) checkpoint += " fade " + std::to_string(fade.color.a);
  for (const auto& rect : list.Rects())
    checkpoint += " rect " + std::to_string(rect.style.offset.y + rect.style.size.x);
  for (const auto& text : list.Texts()) checkpoint += " " + text.text;
  for (const auto& glow : list.Glows()) checkpoint += " " + std::to_string(glow.position.y);
  for (const auto& billboard : list.Billboards()) checkpoint += " " + std::to_string(billboard.position.x);
  return checkpoint;
}

TEST(WholeGame, RewindsToAnyTickAndReplaysWithEverySnapshotChecked) {
  constexpr int kTicks = 2 * kTicksOfARound;
  const test::ScratchFolder folder;
  const std::string replay = platform::ToUtf8(folder.Path("a.replay"));
  host::Session session(kGame, app::ReadSettings({"small_game", "--record", replay}, kGame).value());
  const Stage& stage = session.GetStage();
  std::vector<std::string> moments{Checkpoint(stage)};
  int pausedTicks = 0;
  while (stage.TickCount() < kTicks) {
    session.Step(InputAt(stage.TickCount()));
    moments.push_back(Checkpoint(stage));
    pausedTicks += stage.IsPaused() ? 1 : 0;
  }
  EXPECT_EQ(stage.FindData<Progress>()->hits, 2);
  EXPECT_EQ(stage.SceneName(), "title");
  EXPECT_EQ(pausedTicks, 2 * 35);

  for (int tick = kTicks; tick >= 0; tick -= 7) {
    session.Seek(tick);
    ASSERT_EQ(Checkpoint(stage), moments[tick]) << tick;
  }
  session.Seek(70);  // Paused, and fading out.
  while (stage.TickCount() < kTicks) session.Step(InputAt(stage.TickCount()));
  EXPECT_EQ(Checkpoint(stage), moments.back());
  session.Finish();
  EXPECT_EQ(RunHeadless({"--replay", replay.c_str(), "--check-snapshots"}), 0);
}

TEST(WholeGame, TheHeapDoesNotGrowWithChangesOfScene) {
  const std::int64_t empty = bench::HeapBytes();
  Rounds rounds;
  rounds.Play(3);
  const std::int64_t warm = bench::HeapBytes();
  rounds.Play(6);
  EXPECT_LE(bench::HeapBytes(), warm);
  EXPECT_GT(warm, empty);
  EXPECT_EQ(rounds.stage.GetData<Progress>().hits, 9);
}

TEST(WholeGame, ASteadyTickAllocatesNothing) {
  Stage stage;
  AddFloor(stage, {200, 200});
  const auto addBall = [&](Vec3 at) -> GameObject& {
    GameObject& ball = stage.AddGameObject();
    ball.SetPosition(at);
    ball.AddComponent(Collider::Sphere(0.4f));
    return ball;
  };
  GameObject& player = addBall(kUp);
  player.AddComponent(PlayerControl());
  stage.AddGameObject<OrbitCamera>(player);
  Actions(stage).Rebind(actions::kJump, Key::K);
  Agent& agent = addBall({9, 1, 0}).AddComponent(Agent{});
  const auto allocationsIn = [&](int ticks) {
    const std::int64_t before = bench::Allocations();
    for (int tick = 0; tick < ticks; ++tick) {
      agent.Navigate(player);
      stage.Step({.move = {0, 1}, .look = {1, 0}});
    }
    return bench::Allocations() - before;
  };
  EXPECT_GT(allocationsIn(60), 0);
  EXPECT_EQ(allocationsIn(120), 0);
}

}  // namespace
}  // namespace small_game
