#include <csignal>
#include <cstdlib>

#include "app/game.hpp"
#include "platform/log.hpp"
#include "support/input_error.hpp"

namespace butai::test {
namespace {

class Replaying : public GameTest {
 protected:
  /// Twenty ticks with a level, a file read in play, and flags. Then it removes all but the replay.
  ToolResult Record() {
    const std::string script = Write("script", "2 move 0.6 -0.8\n5 tap A\n7 tap B\n12 tap A");
    Write("sign.txt", "北");
    ToolResult result =
        Headless({"--ticks", "20", "--seed", "9", "--level", Write("level.txt", "3"), "--at", "1,2", "--at", "3,4",
                  "--back", "--input", script, "--record", Path("a.replay"), "--trace", Path("trace")});
    for (const char* name : {"script", "sign.txt", "level.txt"}) std::filesystem::remove(platform::ToPath(Path(name)));
    return result;
  }
  ToolResult PlayBack(const RunOptions& game, const char* program = "walk") {
    return RunGame(game, {"--headless", "--replay", Path("a.replay")}, program);
  }
  /// The game, but with an object added in one tick, or the process ended there.
  RunOptions GameThatChanges(int tick, bool crashes = false) {
    struct Gremlin : Behaviour {
      int tick = 0;
      bool crashes = false;
      void OnUpdate(float /*dt*/) override {
        if (GetStage().TickCount() != tick) return;
        if (crashes) std::_Exit(7);
        GetStage().AddGameObject();
      }
    };
    RunOptions game = Game();
    game.scenes[0].build = [=, build = game.scenes[0].build](Stage& stage) {
      build(stage);
      Gremlin gremlin;
      gremlin.tick = tick;
      gremlin.crashes = crashes;
      stage.Get(stage.Objects()[0]).AddComponent(gremlin);
    };
    return game;
  }
  /// Changes the header's body, and gives every record a good checksum again.
  void ForgeHeader(std::size_t offset, char byte) {
    std::string bytes = Read("a.replay");
    std::string forged(host::kReplayMark);
    bytes[forged.size() + host::kRecordHeadBytes + offset] = byte;
    host::Checksum checksum;
    for (std::size_t at = forged.size(); at < bytes.size(); at = forged.size()) {
      const std::string body =
          bytes.substr(at + host::kRecordHeadBytes, host::ByteReader(bytes.substr(at + 1)).Number(4));
      forged += host::FrameRecord(static_cast<host::RecordKind>(bytes[at]), body, checksum);
    }
    Write("a.replay", forged);
  }
};

TEST_F(Replaying, NeedsNothingButTheReplay) {
  const Summary recorded = ParseSummary(Record().out);
  const ToolResult result =
      Headless({"--replay", Path("a.replay"), "--trace", Path("again"), "--record", Path("b.replay")});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.err, "");
  EXPECT_EQ(ParseSummary(result.out).hash, recorded.hash);
  EXPECT_EQ(Read("again"), Read("trace"));
  EXPECT_EQ(ParseTrace(Read("again")).back().Get("Walker", 1).texts.at("sign"), "北");
  EXPECT_EQ(Read("b.replay"), Read("a.replay"));
  EXPECT_EQ(ParseSummary(Headless({"--replay", Path("a.replay"), "--ticks", "4"}).out).ticks, 4);
}

TEST_F(Replaying, FindsFilesThatTheGameNowKeepsElsewhere) {
  const auto reading = [](const std::string& path) {
    const auto build = [=](Stage& stage) { stage.AddGameObject<Walker>().sign = stage.ReadFile(path).value_or(""); };
    return RunOptions{.scenes = {{"main", build}}};
  };
  RunGame(reading(Write("sign.txt", "north")), {"--headless", "--ticks", "2", "--record", Path("a.replay")});
  EXPECT_EQ(PlayBack(reading("C:\\games\\sign.txt")).status, 0);
  const ToolResult result = PlayBack(reading(Write("other.txt", "north")));
  EXPECT_EQ(result.status, 1);
  EXPECT_TRUE(Says(result.err, "which the replay doesn't hold"));
}

TEST_F(Replaying, NamesTheFirstTickThatDiverges) {
  RunGame(GameThatChanges(-1), {"--headless", "--ticks", "20", "--record", Path("a.replay")});
  const ToolResult result = PlayBack(GameThatChanges(13));
  EXPECT_EQ(result.status, 1);
  EXPECT_TRUE(Says(result.err, "diverges at tick 13:"));
  EXPECT_EQ(std::count(result.err.begin(), result.err.end(), '\n'), 1);
  EXPECT_EQ(ParseSummary(result.out).ticks, 20);
}

TEST_F(Replaying, PlaysOneFromAnotherVersionWithAWarning) {
  Record();
  ForgeHeader(8, '9');
  const ToolResult result = PlayBack(Game());
  EXPECT_EQ(result.status, 0);
  EXPECT_TRUE(Says(result.err, "results may differ"));
  EXPECT_EQ(ParseSummary(result.out).ticks, 20);
}

TEST_F(Replaying, PlaysOneWithTheHashesOfReleaseZeroOneUncheckedAndCanRecordItAgain) {
  const std::string hash = ParseSummary(Record().out).hash;
  // The same records, with no hash version at the end of the header, and hashes that this release would never give.
  const std::string bytes = Read("a.replay");
  std::string old(host::kReplayMark);
  host::Checksum checksum;
  for (std::size_t at = old.size(); at < bytes.size();) {
    const auto kind = static_cast<host::RecordKind>(bytes[at]);
    std::string body =
        bytes.substr(at + host::kRecordHeadBytes, host::ByteReader(std::string_view(bytes).substr(at + 1)).Number(4));
    at += host::kRecordHeadBytes + body.size() + host::kRecordTailBytes;
    if (kind == host::RecordKind::Header) body.resize(body.size() - 4);
    if (kind == host::RecordKind::Hash) body[0] ^= 1;
    old += host::FrameRecord(kind, body, checksum);
  }
  Write("a.replay", old);

  const ToolResult renamed = PlayBack(Game(), "walk-renamed");
  EXPECT_EQ(renamed.status, 0);
  EXPECT_TRUE(Says(renamed.err, "played but not checked"));
  EXPECT_EQ(ParseSummary(renamed.out).hash, hash);
  EXPECT_EQ(Headless({"--replay", Path("a.replay"), "--record", Path("b.replay")}).status, 0);
  const ToolResult again = Headless({"--replay", Path("b.replay")});
  EXPECT_EQ(again.err, "");
  EXPECT_EQ(ParseSummary(again.out).hash, hash);
}

TEST_F(Replaying, SaysWhatAForeignFileIs) {
  Record();
  EXPECT_EQ(PlayBack(Game(), "walk-renamed").status, 0);
  RunOptions other = Game();
  other.scenes[0].build = [](Stage&) {};
  for (const RunOptions& game : {other, RunOptions{.scenes = other.scenes}}) {
    const ToolResult result = PlayBack(game, "swim");
    EXPECT_EQ(result.status, 2);
    EXPECT_TRUE(Says(result.err, "of another game, \"walk\""));
  }
  std::string asText = Read("a.replay");
  std::erase(asText, '\r');
  EXPECT_INPUT_ERROR(host::ParseReplay(asText, "a"), "copied as text");
  ForgeHeader(0, 2);
  EXPECT_INPUT_ERROR(host::ParseReplay(Read("a.replay"), "a"), "format 2", "reads format 1");
  EXPECT_INPUT_ERROR(host::ParseReplay("60 move 0 1", "a"), "a: this is not a Butai replay");
  EXPECT_INPUT_ERROR(host::ParseReplay("", "a"), "empty");
}

// What the reader says of the bytes, and how many ticks it can play.
std::pair<std::string, std::int64_t> Verdict(const std::string& bytes) {
  try {
    const host::Replay replay = host::ParseReplay(bytes, "a");
    return {replay.Fault(), replay.Ticks()};
  } catch (const InputError& error) {
    return {error.what(), -1};
  }
}

TEST_F(Replaying, TellsACutFromDamageAtEveryByte) {
  Record();
  const std::string whole = Read("a.replay");
  std::vector<std::int64_t> playable;
  for (std::size_t at = host::kReplayNameBytes; at < whole.size(); ++at) {
    const auto [cutFault, cutTicks] = Verdict(whole.substr(0, at));
    ASSERT_TRUE(Says(cutFault, "cut short")) << at;
    playable.push_back(cutTicks);
    std::string damaged = whole;
    damaged[at] = static_cast<char>(damaged[at] ^ (1 << at % 8));
    const auto [fault, ticks] = Verdict(damaged);
    ASSERT_TRUE(Says(fault, "damaged")) << at;
    ASSERT_LE(ticks, cutTicks) << at;
    ASSERT_GE(ticks, cutTicks - 1) << at;
  }
  for (int ticks = -1; ticks <= 20; ++ticks) EXPECT_GT(std::count(playable.begin(), playable.end(), ticks), 0) << ticks;
  EXPECT_TRUE(Says(Verdict(whole + "x").first, "damaged"));
}

TEST_F(Replaying, PlaysWhatIsLeftOfACutFile) {
  Record();
  const std::string whole = Read("a.replay");
  Write("a.replay", whole.substr(0, whole.size() - 15));
  const ToolResult result = PlayBack(Game());
  EXPECT_EQ(result.status, 2);
  EXPECT_TRUE(Says(result.err, "it can be played up to tick 19"));
  EXPECT_EQ(ParseSummary(result.out).hash, ParseTrace(Read("trace"))[19].hash);
}

TEST_F(Replaying, PlaysUpToAndIncludingTheTickOfACrash) {
#ifdef _WIN32
  // There the child runs the whole test again, with a folder of its own, so it is told the parent's file.
  const char* inherited = std::getenv("BUTAI_TEST_REPLAY");
  const std::string path = inherited != nullptr ? inherited : Write("a.replay", "earlier");
  _putenv_s("BUTAI_TEST_REPLAY", path.c_str());
#else
  const std::string path = Write("a.replay", "earlier");
#endif
  const char* argv[] = {"walk", "--headless", "--threads", "1", "--ticks", "50", "--record", path.c_str()};
  EXPECT_EXIT(butai::Run(8, argv, GameThatChanges(9, true)), testing::ExitedWithCode(7), "");
  const ToolResult result = PlayBack(GameThatChanges(-1));
  EXPECT_EQ(result.status, 0);
  EXPECT_TRUE(Says(result.err, "warning: the replay is cut short, as when the game crashed"));
  EXPECT_EQ(ParseSummary(result.out).ticks, 9);
  EXPECT_EQ(Read("a.replay.old"), "earlier");
}

TEST_F(Replaying, SkipsWhatALaterVersionAdds) {
  Input input{.source = InputSource::Gamepad};
  input.pads[2].move = {0.5f, 0};
  const std::string longer = host::ByteWriter().Controls(input).Text("a new field").bytes;
  EXPECT_EQ(host::ByteReader(longer).Controls(), input);

  const std::string hash = ParseSummary(Record().out).hash;
  const std::string bytes = Read("a.replay");
  std::string grown(host::kReplayMark);
  host::Checksum checksum;
  for (std::size_t at = grown.size(); at < bytes.size();) {
    const auto kind = static_cast<host::RecordKind>(bytes[at]);
    const std::string body =
        bytes.substr(at + host::kRecordHeadBytes, host::ByteReader(bytes.substr(at + 1)).Number(4));
    at += host::kRecordHeadBytes + body.size() + host::kRecordTailBytes;
    const std::string noPads(kind == host::RecordKind::Tick ? 2 : 0, '\0');
    grown += host::FrameRecord(kind, std::string(body).append(noPads).append("more"), checksum);
    if (kind != host::RecordKind::End) grown += host::FrameRecord(static_cast<host::RecordKind>('x'), "news", checksum);
  }
  Write("a.replay", grown);
  const ToolResult result = PlayBack(Game());
  EXPECT_EQ(result.err, "");
  EXPECT_EQ(ParseSummary(result.out).hash, hash);
}

TEST_F(Replaying, ReplacesAnEarlierFileAndLeavesNothingElse) {
  Write("a.replay", "earlier");
  Record();
  EXPECT_EQ(FileNames(), (std::vector<std::string>{"a.replay", "trace"}));
  EXPECT_EQ(PlayBack(Game()).status, 0);
}

#ifndef _WIN32
TEST_F(Replaying, PutsTheEarlierFileBackWhenTheDiskFills) {
  Write("a.replay", "earlier");
  std::optional<FileSizeLimit> limit(std::in_place, 2000, SIG_IGN);
  const ToolResult result = Headless({"--ticks", "500", "--record", Path("a.replay")});
  limit.reset();

  EXPECT_EQ(result.status, 2);
  EXPECT_TRUE(Says(result.err, "can't be written"));
  EXPECT_TRUE(Says(result.err, "the earlier file is as it was"));
  EXPECT_EQ(Read("a.replay"), "earlier");
  EXPECT_GT(Verdict(Read("a.replay.part")).second, 40);
}
#endif

TEST_F(Replaying, InAWindowHandsOverTheControlsAtTheEnd) {
  const std::string hash = ParseSummary(Record().out).hash;
  platform::LogListener log;
  const auto session = Open({"--replay", Path("a.replay")});
  for (int tick = 0; tick < 10; ++tick) session->Step(WanderingInput(tick));
  session->Seek(3);
  while (session->GetStage().TickCount() < 20) session->Step(WanderingInput(1));
  EXPECT_EQ(host::HashText(session->GetStage().Hash()), hash);
  EXPECT_TRUE(Says(log.Take().at(0), "The replay has ended"));
  EXPECT_FALSE(session->IsOver());
  session->Step({.move = {1, 0}});
  EXPECT_EQ(session->GetStage().GetInput().move, Vec2(1, 0));
  EXPECT_EQ(session->Finish(), 0);
}

TEST(ReplayFormat, KeepsEveryInput) {
  Random random(3);
  Input input;
  const auto toggle = [&](auto& switches, auto name) {
    random.Int(0, 1) == 0 ? switches.Press(name) : switches.Release(name);
  };
  for (int round = 0; round < 2000; ++round) {
    input.NextTick();
    for (float* axis : {&input.move.x, &input.move.y, &input.look.x, &input.look.y, &input.drag.x, &input.drag.y,
                        &input.wheel, &input.pointer.x, &input.pointer.y}) {
      *axis = static_cast<float>(random.Int(-2, 2)) / 3;
    }
    for (int change = 0; change < 6; ++change) {
      toggle(input.buttons, static_cast<Button>(random.Int(0, 15)));
      toggle(input.keys, static_cast<Key>(random.Int(0, 255)));
      toggle(input.mouse, static_cast<MouseButton>(random.Int(0, 4)));
    }
    input.source = static_cast<InputSource>(random.Int(0, 2));
    for (Pad& pad : input.pads) {
      for (float* axis : {&pad.move.x, &pad.move.y, &pad.look.x, &pad.look.y, &pad.triggers.x, &pad.triggers.y}) {
        *axis = static_cast<float>(random.Int(-2, 2)) / 3;
      }
      toggle(pad.buttons, static_cast<Button>(random.Int(0, 15)));
      pad.connected = random.Int(0, 1) == 0;
      if (random.Int(0, 1) == 0) pad = {};
    }
    const std::string bytes = host::ByteWriter().Controls(input).bytes;
    host::ByteReader reader(bytes);
    ASSERT_EQ(reader.Controls(), input);
    ASSERT_TRUE(reader.IsAtEnd() && !reader.HasFailed());
  }
  // Its layout has a record of its own, and a test below.
  static_assert(sizeof(Input) == 432, "Input has changed. Add its new fields to the replay format and to this test.");
}

TEST(ReplayFormat, StillReadsAFileOfTheFirstFormat) {
  const host::Replay replay =
      host::ParseReplay(platform::ReadFile(platform::ToUtf8(SourcePath("fuzz/seeds/replay/dungeon.replay"))), "a");
  EXPECT_EQ(replay.Fault(), "");
  EXPECT_EQ(replay.setup.seed, 7U);
  EXPECT_EQ(replay.setup.flags, (std::vector<host::GivenFlag>{{"--level", "room.csv"}}));
  ASSERT_EQ(replay.Ticks(), 6);
  EXPECT_EQ(*replay.commands[0].files.at("room.csv"), "1,1,1,1\n1,Player,Enemy,1\n1,1,1,1\n");
  EXPECT_EQ(replay.commands[2].input.move, Vec2(0.5f, -0.25f));
  EXPECT_TRUE(replay.commands[3].input.buttons.WasPressed(Button::A));
  EXPECT_TRUE(replay.commands[5].input.keys.IsHeld(Key::Space));
}

TEST_F(Replaying, HoldsTheKeyboardsLayoutFromTheFirstSceneOn) {
  struct Sign : GameObject {
    std::string labels;
    void OnCreate() override { labels = Actions(*this).LabelOf(Key::Z); }
    void OnUpdate(float /*dt*/) override { labels += Actions(*this).LabelOf(Key::Z); }
    void Describe(Fields& fields) const override { fields.Add("labels", labels); }
  };
  const RunOptions game{.scenes = {{"main", [](Stage& stage) { stage.AddGameObject<Sign>(); }}}};
  Input german;
  german.layout.characters[static_cast<int>(Key::Z)] = u'Y';
  host::Session session(
      game,
      {.setup = {.program = "walk"}, .record = Path("whole.replay"), .noSave = true, .keyboardLayout = german.layout});
  for (const Input& input : {german, Input{}, Input{}}) session.Step(input);
  session.Seek(1);
  for (const Input& input : {german, Input{}}) session.Step(input);
  session.CopyReplaySoFar(Path("part.replay"));
  session.Step(german);
  EXPECT_EQ(session.Finish(), 0);

  for (const auto& [file, labels] : {std::pair("part.replay", "YYYZ"), {"whole.replay", "YYYZY"}}) {
    const ToolResult result = RunGame(game, {"--headless", "--replay", Path(file), "--trace", Path("trace")});
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.err, "");
    EXPECT_NE(Read("trace").find(std::string(labels) + '"'), std::string::npos) << Read("trace");
  }
}

}  // namespace
}  // namespace butai::test
