#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <string>
#include <string_view>

#include "butai/core/input_error.hpp"

namespace butai::test {

template <class Action>
testing::AssertionResult FailsWith(Action action, std::initializer_list<std::string_view> phrases) {
  try {
    action();
  } catch (const InputError& error) {
    for (const std::string_view phrase : phrases) {
      if (std::string_view(error.what()).find(phrase) == std::string_view::npos) {
        return testing::AssertionFailure() << "no '" << phrase << "' in: " << error.what();
      }
    }
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << "the input was accepted";
}

}  // namespace butai::test

// Expects `expression` to throw an InputError whose message holds each of the phrases that follow.
#define EXPECT_INPUT_ERROR(expression, ...) \
  EXPECT_TRUE(::butai::test::FailsWith([&] { static_cast<void>(expression); }, {__VA_ARGS__}))
