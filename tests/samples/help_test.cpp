#include <gtest/gtest.h>

#include "butai/core/version.hpp"
#include "play/play.hpp"

namespace butai::test {
namespace {

TEST(EverySample, AnswersHelpAndVersion) {
  for (const auto& folder : std::filesystem::directory_iterator(SourcePath("samples"))) {
    if (!std::filesystem::exists(folder.path() / "CMakeLists.txt")) continue;
    const std::string sample = platform::ToUtf8(folder.path().filename());
    const ToolResult help = RunTool({"--help"}, sample);
    EXPECT_EQ(help.status, 0) << sample;
    EXPECT_NE(help.out.find(sample), std::string::npos) << help.out;
    const ToolResult version = RunTool({"--version"}, sample);
    EXPECT_EQ(version.status, 0) << sample;
    EXPECT_NE(version.out.find(kVersion), std::string::npos) << version.out;
  }
}

}  // namespace
}  // namespace butai::test
