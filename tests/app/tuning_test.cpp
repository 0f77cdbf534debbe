#include "butai/tuning.hpp"

#include "app/command_line.hpp"
#include "app/game.hpp"
#include "host/tuning_format.hpp"
#include "support/misuse.hpp"

namespace butai::test {
namespace {

const Tunable kStride{"Hero/Walk/Long stride", 1.5f, {0, 10}};
const Tunable kLives{"Hero/Lives", 3, {1, 9}};
const Tunable kCheats{"無敵", false};

struct Strider : GameObject {
  void OnUpdate(float /*dt*/) override { SetPosition(Position() + Vec3(kStride(*this), 0, 0)); }
};

class Tuning : public GameTest {
 protected:
  void Start(std::string_view text, std::vector<std::string> flags = {}) {
    flags.insert(flags.begin(), {"walk", "--tuning", Write("t.toml", text)});
    session = std::make_unique<host::Session>(game, app::ReadSettings(flags, game).value());
  }
  void Save(std::string_view text) {
    const auto path = platform::ToPath(Write("t.toml", text));
    std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) + std::chrono::minutes(++saves));
    session->ReloadSavedFiles();
    session->ReloadSavedFiles();
  }
  void Step(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) session->Step({});
  }
  [[nodiscard]] Stage& Live() const { return session->GetStage(); }
  [[nodiscard]] float Walked() const { return Live().Get(Live().Objects().at(0)).Position().x; }
  static detail::TunableInfo InfoOf(std::string_view name) {
    const std::vector<detail::TunableInfo> all = detail::ListTunables();
    return *std::ranges::find(all, name, &detail::TunableInfo::name);
  }

  RunOptions game{.scenes = {{"main", [](Stage& stage) { stage.AddGameObject<Strider>(); }}}};
  std::unique_ptr<host::Session> session;
  int saves = 0;
};

TEST_F(Tuning, ASavedFileTakesEffectWithoutARestartAndIsInReplaysAndRewind) {
  Start("[Hero.Walk]\n\"Long stride\" = 1\n", {"--record", Path("a.replay"), "--check-snapshots"});
  Step(100);
  Save("\"無敵\" = true\nHero.Lives = 7\nHero.Walk.'Long stride' = 2.0");
  Step(100);
  EXPECT_TRUE(Walked() == 300 && kLives(Live()) == 7 && kCheats(Live()));
  const std::uint64_t hash = Live().Hash();
  session->Seek(100);
  EXPECT_EQ(kStride(Live()), 1);
  session->Seek(200);
  EXPECT_EQ(Live().Hash(), hash);
  session->Seek(50);
  Step(100);
  EXPECT_EQ(Walked(), 150) << "playing on from before a change forgets it";
  Save("");
  Step(10);
  EXPECT_EQ(Walked(), 165);
  EXPECT_EQ(session->Finish(), 0);

  Write("t.toml", "broken");
  const ToolResult result = RunGame(game, {"--headless", "--replay", Path("a.replay")});
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(ParseSummary(result.out).hash, host::HashText(Live().Hash()));
}

TEST_F(Tuning, ABadFileNamesItsLineAndKeepsTheLastGoodValues) {
  Start("Hero.Lives = 5");
  for (const auto& [line, words] : std::vector<std::pair<std::string, std::string>>{
           {"Lives = 10", "t.toml:3:9: \"Hero/Lives\" must be a whole number from 1 to 9"},
           {"Lives = 2.5", "t.toml:3:9: \"Hero/Lives\" must be a whole number"},
           {"Lives = \"4\"", "with no quotes"},
           {"Lives = nan", "t.toml:3:9"},
           {"Lives = [4]", "t.toml:3:9"},
           {"Lives = 4,5", "t.toml:3:"},
           {"Walk.Long stride = 2", "t.toml:3:"},
           {"Walk.'Long stride' = 1e400", "t.toml:3:"},
           {"[ = ", "t.toml:3:"},
           {"あし = 2", "t.toml:3:1"},
           {"Lives = 4、", "t.toml:3:"},
           {"élan = 2", "t.toml:3:1"},
           {std::string(5000, 'a'), "t.toml:3:1: the line is longer"}}) {
    Save("'無敵' = true\n[Hero]\n" + line);
    Step(1);
    EXPECT_TRUE(Says(session->ReloadError(), words));
    EXPECT_TRUE(kLives(Live()) == 5 && !kCheats(Live()));
    const ToolResult result = RunGame(game, {"--headless", "--ticks", "1", "--tuning", Path("t.toml")});
    EXPECT_TRUE(result.status == 2 && Says(result.err, words)) << result.err;
  }
  Save("Hero.Lives = 4.0");
  Step(1);
  EXPECT_TRUE(kLives(Live()) == 4 && session->ReloadError().empty());

  const ToolResult typo = RunGame(game, {"--headless", "--ticks", "1", "--tuning", Write("t.toml", "\nHero.Live = 4")});
  EXPECT_EQ(typo.status, 0);
  EXPECT_TRUE(
      Says(typo.err, "t.toml:2:6: warning: the game has no Tunable \"Hero/Live\" (did you mean \"Hero/Lives\"?)"));
  EXPECT_EQ(RunGame(game, {"--headless", "--ticks", "1", "--tuning", Path("missing.toml")}).status, 2);
}

TEST_F(Tuning, ASliderChangesOneValueInTheFileAndNothingElse) {
  const std::pair<std::string, std::string> cases[] = {
      {"", "[Hero]\nLives = 8\n"},
      {"# 説明\r\n[Hero]  # 主人公\r\nLives   = 2 # 残機\r\n", "# 説明\r\n[Hero]  # 主人公\r\nLives   = 8 # 残機\r\n"},
      {"[Hero]\n[Hero.Walk]\n", "[Hero]\nLives = 8\n[Hero.Walk]\n"},
      {"[Hero.Walk]\n'Long stride' = 1", "[Hero.Walk]\n'Long stride' = 1\n\n[Hero]\nLives = 8\n"},
      {"Hero.Walk.'Long stride' = 1\n", "Hero.Walk.'Long stride' = 1\nHero.Lives = 8\n"},
      {"Hero = {'歩幅' = 1, Lives = 0x3}\n", "Hero = {'歩幅' = 1, Lives = 8}\n"},
  };
  for (const auto& [before, after] : cases) {
    Start(before);
    session->GetTuningFile()->Set(Live(), InfoOf("Hero/Lives"), 8);
    session->GetTuningFile()->Save(InfoOf("Hero/Lives"), 8);
    EXPECT_EQ(Read("t.toml"), after);
    Step(1);
    EXPECT_EQ(kLives(Live()), 8);
  }
  Write("t.toml", "half a line = ");
  session->GetTuningFile()->Save(InfoOf("Hero/Lives"), 2);
  EXPECT_EQ(Read("t.toml"), "half a line = ");
  EXPECT_TRUE(Says(session->ReloadError(), "is not saved"));
}

TEST_F(Tuning, AnyValueThatIsWrittenReadsBackExactly) {
  Random random(4);
  const std::vector<detail::TunableInfo> all = detail::ListTunables();
  detail::TunedValues expected;
  std::string text;
  for (int round = 0; round < 300; ++round) {
    if (round % 10 == 0) text.clear(), expected.clear();
    const detail::TunableInfo& one = all[random.Bits() % all.size()];
    const float value = one.kind == detail::TunableKind::Float ? random.Float(0, 10) * (round % 7 == 0 ? 1e-20f : 1)
                                                               : std::round(random.Float(one.low, one.high));
    text = host::WithTunedValue(text, "t.toml", one, expected[one.name] = value);
    ASSERT_EQ(host::ParseTuning(text, "t.toml", all), expected) << text;
  }
}

TEST(Tunable, EachStageHasItsOwnValueAndMistakesAreNamed) {
  Stage changed;
  const Stage plain;
  kStride.Set(changed, 4);
  EXPECT_TRUE(kStride(changed) == 4 && kStride(plain) == 1.5f && changed.Hash() != plain.Hash());
  EXPECT_EQ(Tunable("Hero/Walk/Long stride", 1.5, {0, 10})(changed), 4);
  EXPECT_MISUSE(kStride.Set(changed, 11), "Long stride");
  EXPECT_MISUSE(Tunable("Hero/Lives", 4, {1, 9}), "Two different Tunables are named");
  EXPECT_MISUSE(Tunable("Hero", true), "the other's group");
  EXPECT_MISUSE(Tunable("a//b", true), "can't be the name");
  EXPECT_MISUSE(Tunable("x", 5, {9, 1}), "from its low limit");
}

}  // namespace
}  // namespace butai::test
