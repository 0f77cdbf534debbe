// scripts/test-package builds and plays what `butai new` writes.
#include <gtest/gtest.h>

#include "tool.hpp"

namespace butai::test {
namespace {

TEST(NewTool, WritesAGameUnderAnyName) {
  const ScratchFolder scratch;
  const std::string folder = platform::ToUtf8(scratch.Path("my games/新しい ゲーム"));
  const ToolResult result = RunTool({"new", folder, "--json"});
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_NE(result.out.find("新しい ゲーム\",\"files\":[\"CMakeLists.txt\""), std::string::npos) << result.out;
  EXPECT_EQ(platform::ReadFile(folder + "/main.cpp"),
            platform::ReadFile(platform::ToUtf8(SourcePath("tools/butai/template/main.cpp"))));
  EXPECT_EQ(platform::ReadFile(folder + "/CMakeLists.txt").find('@'), std::string::npos);
  EXPECT_NE(platform::ReadFile(folder + "/.editorconfig").find("charset = utf-8"), std::string::npos);
  EXPECT_EQ(RunTool({"check", folder + "/assets/level.csv"}).status, 0);
}

TEST(NewTool, TakesAnEmptyFolder) {
  const ScratchFolder scratch;
  EXPECT_EQ(RunTool({"new", platform::ToUtf8(scratch.Path("."))}).status, 0);
  EXPECT_TRUE(std::filesystem::exists(scratch.Path("main.cpp")));
}

TEST(NewTool, RefusesAFolderThatIsNotEmptyAndAFile) {
  const ScratchFolder scratch;
  const std::string file = platform::ToUtf8(scratch.Write(".notes", "mine"));
  const ToolResult full = RunTool({"new", platform::ToUtf8(scratch.Path("."))});
  EXPECT_EQ(full.status, 2);
  EXPECT_NE(full.err.find("isn't empty"), std::string::npos) << full.err;
  EXPECT_NE(RunTool({"new", file}).err.find("this is a file"), std::string::npos);
  EXPECT_EQ(RunTool({"new", file + "/game"}).status, 2);
  EXPECT_EQ(platform::ReadFile(file), "mine");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.Path(".")), {}), 1);
}

}  // namespace
}  // namespace butai::test
