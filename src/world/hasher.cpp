#include "world/hasher.hpp"

#include <bit>
#include <cmath>
#include <utility>

namespace butai::detail {
namespace {

// Machines differ in the bits of a NaN, and compilers may differ in the sign of a zero.
std::uint64_t CanonicalBits(float value) { return std::isnan(value) ? 1 : std::bit_cast<std::uint32_t>(value + 0.0f); }

struct ValueHasher {
  void operator()(bool value) const { hasher.Mix(value ? 1 : 0); }
  void operator()(std::int64_t value) const { hasher.Mix(static_cast<std::uint64_t>(value)); }
  void operator()(float value) const { hasher.Mix(CanonicalBits(value)); }
  void operator()(double value) const { hasher.Mix(std::isnan(value) ? 1 : std::bit_cast<std::uint64_t>(value + 0.0)); }
  void operator()(Vec2 value) const { hasher.Mix(CanonicalBits(value.x) << 32 | CanonicalBits(value.y)); }
  void operator()(Handle<> value) const { hasher.Mix(value.Id()); }
  void operator()(Vec3 value) const {
    (*this)(Vec2(value.x, value.y));
    (*this)(value.z);
  }
  void operator()(Quat value) const {
    (*this)(Vec2(value.x, value.y));
    (*this)(Vec2(value.z, value.w));
  }
  void operator()(std::string_view text) const {
    std::uint64_t word = text.size();
    for (std::size_t at = 0; at < text.size(); ++at) {
      if (at % 7 == 6) hasher.Mix(std::exchange(word, 0));
      word = word << 8 | static_cast<unsigned char>(text[at]);
    }
    hasher.Mix(word);
  }

  Hasher& hasher;
};

}  // namespace

void Hasher::Take(std::string_view /*name*/, const Value& value) { std::visit(ValueHasher{*this}, value); }

}  // namespace butai::detail
