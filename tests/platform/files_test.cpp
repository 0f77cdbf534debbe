#include "platform/files.hpp"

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

#ifdef __unix__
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
