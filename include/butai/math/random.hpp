#pragma once

#include <cstdint>

#include "butai/math/vector.hpp"

namespace butai {

/// A small random stream that gives the same numbers on every machine.
/// Draw one number per statement: compilers evaluate a call's arguments in different orders.
class Random {
 public:
  /// Each pair of seed and stream gives its own sequence.
  explicit Random(std::uint64_t seed = 0, std::uint64_t stream = 0) : state_(Mix(Mix(seed) ^ stream)) {}

  /// 32 random bits.
  std::uint32_t Bits() {
    state_ += 0x9E3779B97F4A7C15;
    return static_cast<std::uint32_t>(Mix(state_) >> 32);
  }
  /// From `low` to `high`, both included.
  int Int(int low, int high);
  /// From `low` up to `high`.
  float Float(float low = 0, float high = 1) {
    return low + (high - low) * (static_cast<float>(Bits() >> 8) * 0x1p-24f);
  }
  /// True with the given probability.
  bool Chance(float probability) { return Float() < probability; }
  /// A point in the circle of radius 1.
  Vec2 InCircle();
  /// A point in the sphere of radius 1.
  Vec3 InSphere();

  /// Equal for streams that will give equal numbers.
  [[nodiscard]] std::uint64_t State() const { return state_; }

 private:
  // The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
  static constexpr std::uint64_t Mix(std::uint64_t z) {
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }

  std::uint64_t state_;
};

}  // namespace butai
