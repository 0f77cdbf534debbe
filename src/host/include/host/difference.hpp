#pragma once

#include <optional>
#include <string>

#include "butai/stage/stage.hpp"

namespace butai::host {

inline constexpr const char* kCausesOfDivergence =
    "Look for a raw pointer or reference in a member, a global or static variable, a clock, or rand in place of "
    "GetRandom.";

struct Difference {
  /// It names the first object that differs, and the field if it can.
  std::string text;
  Handle<> object{};
};

/// Nothing if their hashes agree.
std::optional<Difference> FirstDifference(const Stage& stage, const Stage& copy);

}  // namespace butai::host
