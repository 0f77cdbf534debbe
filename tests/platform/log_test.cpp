#include "platform/log.hpp"

#include <gtest/gtest.h>

namespace butai::platform {
namespace {

TEST(Log, AMessageReachesStandardErrorAndEachListenerThatExists) {
  testing::internal::CaptureStderr();
  Log("before");
  LogListener window;
  {
    LogListener other;
    Log("100%s");
    EXPECT_EQ(other.Take(), std::vector<std::string>{"100%s"});
  }
  Warn({"a.csv", 2, 3}, "odd");
  Warn("plain");
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "before\n100%s\na.csv:2:3: warning: odd\nwarning: plain\n");
  EXPECT_EQ(window.Take(), (std::vector<std::string>{"100%s", "a.csv:2:3: warning: odd", "warning: plain"}));
  EXPECT_TRUE(window.Take().empty());
}

TEST(Log, WarnOnceDropsOnlyRepeats) {
  LogListener log;
  for (const char* text : {"first of two", "first of two", "second of two"}) WarnOnce(text);
  EXPECT_EQ(log.Take(), (std::vector<std::string>{"warning: first of two", "warning: second of two"}));
}

}  // namespace
}  // namespace butai::platform
