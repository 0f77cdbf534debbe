#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "butai/stage/input.hpp"

namespace butai::host {

/// An input script: one change a line, such as "60 move 0 1" or "90 tap A".
class Script {
 public:
  /// `bytes` are as the file holds them, and `file` names it in errors. Throws InputError.
  Script(std::string bytes, const std::string& file);

  /// The input during a tick. The first is tick 1, which also takes the lines of tick 0.
  [[nodiscard]] Input At(std::int64_t tick) const;
  [[nodiscard]] bool IsEmpty() const { return changes_.empty(); }

 private:
  std::map<std::int64_t, Input> changes_;
};

}  // namespace butai::host
