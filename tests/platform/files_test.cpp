#include "platform/files.hpp"

#include <thread>

#include "support/input_error.hpp"
#include "support/paths.hpp"

#ifdef __unix__
#include <sys/resource.h>

#include <csignal>
#endif

namespace butai::platform {
namespace {

namespace fs = std::filesystem;

struct Files : testing::Test {
  test::ScratchFolder folder;
  std::string path = ToUtf8(folder.Write("ステージ.txt", "old"));

  [[nodiscard]] auto Count() const { return std::distance(fs::directory_iterator(folder.Path()), {}); }
};

TEST_F(Files, SayWhyTheyCannotBeRead) {
  EXPECT_INPUT_ERROR(ReadFile(path + "x"), "ステージ.txtx: there is no such file");
  EXPECT_INPUT_ERROR(ReadFile(ToUtf8(folder.Path())), "folder");
  fs::resize_file(ToPath(path), kMaxFileBytes + 1);
  EXPECT_FALSE(TryReadFile(path));
  EXPECT_EQ(WhyUnreadable(path), "the file is larger than the limit of 256 MB");
}

TEST_F(Files, AppearOnlyWhenCommitted) {
  {
    OutputFile abandoned(path);
    abandoned.Write("half");
    abandoned.Flush();
    EXPECT_EQ(ReadFile(path), "old");
    WriteFile(path, "new");
  }
  EXPECT_EQ(ReadFile(path), "new");
  EXPECT_EQ(Count(), 1);
  EXPECT_INPUT_ERROR(WriteFile(ToUtf8(folder.Path("no/file")), ""), "no such folder");
}

TEST_F(Files, APublishedLogKeepsWhatWasFlushed) {
  OutputFile log(path);
  log.Write("head ");
  log.Publish();
  log.Write("tail");
  log.Flush();
  EXPECT_EQ(ReadFile(path), "head tail");
}

TEST_F(Files, AbandonedDraftsAreRemovedAndNothingElse) {
  for (const char* name : {".butai-0.part", ".butai-7.part", ".butai-1234.part"}) folder.Write(name, "abandoned");
  const auto kept = {"a.replay.part", "a.replay.part2", "a.replay.old",
                     ".butai-.part",  ".butai-1a.part", ".butai-2.part2"};
  for (const char* name : kept) folder.Write(name, "kept");
  fs::create_directory(folder.Path(".butai-3.part"));
  WriteFile(path, "new");
  EXPECT_EQ(Count(), std::ssize(kept) + 2);
  for (const char* name : kept) EXPECT_EQ(ReadFile(ToUtf8(folder.Path(name))), "kept");
  EXPECT_TRUE(fs::is_directory(folder.Path(".butai-3.part")));
}

TEST_F(Files, ADraftThatIsBeingWrittenIsKept) {
  OutputFile slow(path);
  slow.Write("slow");
  WriteFile(ToUtf8(folder.Path("other")), "quick");
  slow.Commit();
  EXPECT_EQ(ReadFile(path), "slow");
  EXPECT_EQ(Count(), 2);
}

TEST_F(Files, WritersInOneFolderNeverRemoveEachOthersDrafts) {
  constexpr int kWriters = 4, kRounds = 200;
  std::vector<std::thread> writers;
  writers.reserve(kWriters);
  for (int writer = 0; writer < kWriters; ++writer) {
    writers.emplace_back([own = ToUtf8(folder.Path(std::to_string(writer)))] {
      for (int round = 0; round < kRounds; ++round) {
        const std::string bytes = own + std::to_string(round);
        ASSERT_NO_THROW(WriteFile(own, bytes));
        ASSERT_EQ(ReadFile(own), bytes);
      }
    });
  }
  for (std::thread& writer : writers) writer.join();
  EXPECT_EQ(Count(), kWriters + 1);
}

#ifdef __unix__
TEST_F(Files, TheDraftOfAKilledProgramIsRemovedByTheNextWrite) {
  GTEST_FLAG_SET(death_test_style, "fast");
  OutputFile running(ToUtf8(folder.Path("running")));
  const auto killedWhileWriting = [&] {
    OutputFile file(path);
    file.Write("half");
    file.Flush();
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(killedWhileWriting(), testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(Count(), 3) << "the file, and a draft of each program";
  running.Commit();
  WriteFile(path, "new");
  EXPECT_EQ(Count(), 2);
}

TEST_F(Files, RunningOutOfSpaceKeepsTheEarlierFile) {
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit tiny{100, before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tiny);
  const auto refused = test::FailsWith([&] { WriteFile(path, std::string(200, 'x')); }, {"can't be written"});
  setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);
  EXPECT_TRUE(refused);
  EXPECT_EQ(ReadFile(path), "old");
  EXPECT_EQ(Count(), 1);
}

TEST_F(Files, WritingThroughALinkKeepsTheLink) {
  fs::create_symlink(ToPath(path).filename(), folder.Path("link"));
  WriteFile(ToUtf8(folder.Path("link")), "new");
  EXPECT_TRUE(fs::is_symlink(folder.Path("link")));
  EXPECT_EQ(ReadFile(path), "new");
}
#endif

}  // namespace
}  // namespace butai::platform
