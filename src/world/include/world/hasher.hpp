// The one hash of the simulation. It gives the same result on every machine.
#pragma once

#include <cstdint>

#include "butai/stage/fields.hpp"

namespace butai::detail {

// Hashes can be compared only if they cover the same things. Replays hold this number.
inline constexpr std::uint32_t kHashVersion = 2;

inline std::uint64_t HashCombine(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15 + 1;
  return hash ^ (hash >> 29);
}

// Hashes the values of described fields, and not their names.
class Hasher final : public Fields {
 public:
  void Mix(std::uint64_t word) { hash_ = HashCombine(hash_, word); }
  [[nodiscard]] std::uint64_t Result() const { return hash_; }
  [[nodiscard]] bool WantsAllState() const override { return true; }

 private:
  void Take(std::string_view name, const Value& value) override;

  std::uint64_t hash_ = 0;
};

}  // namespace butai::detail
