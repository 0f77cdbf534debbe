#pragma once

#include <stdexcept>
#include <string>

namespace butai::fuzz {

inline void Require(bool invariant, const std::string& what) {
  if (!invariant) throw std::logic_error("broken invariant: " + what);
}

}  // namespace butai::fuzz
