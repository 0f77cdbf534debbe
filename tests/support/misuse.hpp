#pragma once

#include <gtest/gtest.h>

#include <string>

#include "butai/core/misuse.hpp"

// Expects `statement` to report misuse with `words` in the message. The words must hold no regex characters,
// because builds without exceptions check them with a death test.
#if GTEST_HAS_EXCEPTIONS
namespace butai::test {

template <class Action>
testing::AssertionResult ReportsMisuse(Action action, const std::string& words) {
  try {
    action();
  } catch (const MisuseError& error) {
    if (std::string(error.what()).find(words) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "no \"" << words << "\" in: " << error.what();
  }
  return testing::AssertionFailure() << "no misuse was reported";
}

}  // namespace butai::test
#define EXPECT_MISUSE(statement, words) \
  EXPECT_TRUE(::butai::test::ReportsMisuse([&] { static_cast<void>(statement); }, words))
#else
#define EXPECT_MISUSE(statement, words) EXPECT_DEATH(static_cast<void>(statement), words)
#endif
