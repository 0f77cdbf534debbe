#include "app/game.hpp"

namespace butai::test {
namespace {

class CheckingSnapshots : public GameTest {
 protected:
  static ToolResult Check(const Scene& scene) {
    return RunGame({.scenes = {{"main", scene}}}, {"--headless", "--ticks", "10", "--check-snapshots"});
  }
};

// Stands still until tick 5.
struct Prey : GameObject {
  void OnUpdate(float /*dt*/) override {
    if (GetStage().TickCount() >= 5) SetPosition(Position() + Vec3(1, 0, 0));
  }
};

struct Hunter : GameObject {
  Handle<Prey> handle;
  const Prey* pointer = nullptr;
  float seen = 0;

  void OnUpdate(float /*dt*/) override { seen = (pointer != nullptr ? *pointer : Get(handle)).Position().x; }
  void Describe(Fields& fields) const override { fields.Add("seen", seen); }
};

int globalScore = 0;

struct Scorer : GameObject {
  bool spawns = false;
  int score = 0;

  void OnUpdate(float /*dt*/) override {
    if (GetStage().TickCount() < 3) return;
    if (!spawns) score = ++globalScore;
    if (spawns && ++globalScore == 1) GetStage().AddGameObject<Prey>();
  }
  void Describe(Fields& fields) const override { fields.Add("score", score); }
};

TEST_F(CheckingSnapshots, PassesASoundGameAndChangesNothing) {
  const ToolResult result = Check([](Stage& stage) {
    const Handle<Prey> prey = stage.AddGameObject<Prey>();
    stage.AddGameObject<Hunter>().handle = prey;
  });
  EXPECT_EQ(result.status, 0) << result.err;

  Write("sign.txt", "south");
  const std::string script = Write("script", "1 move 1 0\n4 tap B");
  const ToolResult checked = Headless({"--ticks", "9", "--input", script, "--check-snapshots", "--record", Path("a")});
  EXPECT_EQ(checked.status, 0) << checked.err;
  EXPECT_EQ(ParseSummary(checked.out).hash, ParseSummary(Headless({"--ticks", "9", "--input", script}).out).hash);
  Write("sign.txt", "north");
  EXPECT_EQ(Headless({"--replay", Path("a"), "--check-snapshots"}).status, 0);
}

TEST_F(CheckingSnapshots, FindsARawPointerToAnOlderObject) {
  const ToolResult result = Check([](Stage& stage) {
    const Prey& prey = stage.AddGameObject<Prey>();
    stage.AddGameObject<Hunter>().pointer = &prey;
  });
  EXPECT_EQ(result.status, 1);
  EXPECT_TRUE(Says(result.err, "tick 5: Hunter #2 differs in seen, which is 1 on the stage and 0 in the copy"));
  EXPECT_EQ(ParseSummary(result.out).ticks, 5);
}

TEST_F(CheckingSnapshots, FindsARawPointerToAYoungerObject) {
  const ToolResult result = Check([](Stage& stage) {
    auto& hunter = stage.AddGameObject<Hunter>();
    hunter.pointer = &stage.AddGameObject<Prey>();
  });
  EXPECT_EQ(result.status, 1);
  EXPECT_TRUE(Says(result.err, "tick 5: Hunter #1 differs in seen, which is 0 on the stage and 1 in the copy"));
}

TEST_F(CheckingSnapshots, FindsAGlobal) {
  for (const bool spawns : {false, true}) {
    globalScore = 0;
    const ToolResult result = Check([=](Stage& stage) {
      stage.AddGameObject<Prey>();
      stage.AddGameObject<Scorer>().spawns = spawns;
    });
    EXPECT_EQ(result.status, 1);
    EXPECT_TRUE(
        Says(result.err, spawns ? "tick 3: Prey #3 is only in the copy" : "tick 3: Scorer #2 differs in score"));
  }
}

}  // namespace
}  // namespace butai::test
