// Values for several bodies at once, one a lane. Each operation gives the same bits as its scalar form, at every width.
// Highway compiles a file that includes this once for each instruction set, so it has a toggle and no #pragma once.
#if defined(BUTAI_SIMD_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef BUTAI_SIMD_LANES
#undef BUTAI_SIMD_LANES
#else
#define BUTAI_SIMD_LANES
#endif

#include "simd/targets.hpp"
// It must follow the choice of targets.
#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstdint>

#include "butai/math/vector.hpp"
#include "simd/lane_numbers.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::ScalableTag<float>;
using WordTag = hn::ScalableTag<std::uint32_t>;
using IntTag = hn::ScalableTag<std::int32_t>;

inline constexpr std::size_t kLanes = hn::MaxLanes(FloatTag());
static_assert(kLanes <= kMaxLanes);

// A bool for each lane. Both sides of && and || are always evaluated.
struct Mask {
  hn::Mask<FloatTag> raw;
};
HWY_INLINE Mask operator&&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
HWY_INLINE Mask operator||(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
HWY_INLINE Mask operator!=(Mask a, Mask b) { return {hn::Xor(a.raw, b.raw)}; }
HWY_INLINE Mask operator!(Mask a) { return {hn::Not(a.raw)}; }
HWY_INLINE Mask FirstLanes(std::size_t count) { return {hn::FirstN(FloatTag(), count)}; }
HWY_INLINE Mask NoLanes() { return {hn::MaskFromVec(hn::Zero(FloatTag()))}; }
// Where vector code may take a short cut past general code for one body. The scalar path takes none: it would gain
// nothing, and so comparing the widths also checks each short cut against the general code.
HWY_INLINE Mask ShortcutLanes() { return kLanes > 1 ? !NoLanes() : NoLanes(); }
HWY_INLINE bool Any(Mask mask) { return !hn::AllFalse(FloatTag(), mask.raw); }
HWY_INLINE Mask Select(Mask where, Mask yes, Mask no) { return (where && yes) || Mask{hn::AndNot(where.raw, no.raw)}; }

// A bit for each lane. As a range, it gives the lanes whose bits are set.
struct LaneSet {
  std::uint32_t bits = 0;

  void Add(std::size_t lane) { bits |= 1U << lane; }
  [[nodiscard]] std::uint32_t Count() const { return std::popcount(bits); }
  [[nodiscard]] LaneSet begin() const { return *this; }
  [[nodiscard]] LaneSet end() const { return {}; }
  std::size_t operator*() const { return std::countr_zero(bits); }
  void operator++() { bits &= bits - 1; }
  bool operator!=(LaneSet other) const { return bits != other.bits; }
};
HWY_INLINE LaneSet LanesOf(Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(FloatTag(), mask.raw, bytes.data());
  return {bytes[0]};
}
HWY_INLINE Mask MaskOf(LaneSet lanes) {
  const std::array<std::uint8_t, 8> bytes{static_cast<std::uint8_t>(lanes.bits)};
  return {hn::LoadMaskBits(FloatTag(), bytes.data())};
}

struct Floats {
  Floats() = default;
  HWY_INLINE Floats(hn::Vec<FloatTag> values) : raw(values) {}
  HWY_INLINE Floats(float value) : raw(hn::Set(FloatTag(), value)) {}

  hn::Vec<FloatTag> raw;
};
HWY_INLINE Floats operator+(Floats a, Floats b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Floats operator-(Floats a, Floats b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Floats operator*(Floats a, Floats b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Floats operator/(Floats a, Floats b) { return hn::Div(a.raw, b.raw); }
HWY_INLINE Floats operator-(Floats a) { return hn::Neg(a.raw); }
HWY_INLINE Mask operator<(Floats a, Floats b) { return {hn::Lt(a.raw, b.raw)}; }
HWY_INLINE Mask operator>(Floats a, Floats b) { return {hn::Gt(a.raw, b.raw)}; }
HWY_INLINE Mask operator<=(Floats a, Floats b) { return {hn::Le(a.raw, b.raw)}; }
HWY_INLINE Mask operator>=(Floats a, Floats b) { return {hn::Ge(a.raw, b.raw)}; }
HWY_INLINE Mask operator==(Floats a, Floats b) { return {hn::Eq(a.raw, b.raw)}; }
HWY_INLINE Mask operator!=(Floats a, Floats b) { return !(a == b); }
HWY_INLINE Floats Select(Mask where, Floats yes, Floats no) { return hn::IfThenElse(where.raw, yes.raw, no.raw); }
// As std::min and std::max. Only the instructions of x86 treat NaN and the sign of zero as those do.
HWY_INLINE Floats Min(Floats a, Floats b) {
  return HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4 ? hn::Min(b.raw, a.raw) : Select(b < a, b, a);
}
HWY_INLINE Floats Max(Floats a, Floats b) {
  return HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4 ? hn::Max(b.raw, a.raw) : Select(a < b, b, a);
}
HWY_INLINE Floats Abs(Floats a) { return hn::Abs(a.raw); }
HWY_INLINE Floats Sqrt(Floats a) { return hn::Sqrt(a.raw); }
HWY_INLINE Floats Floor(Floats a) { return hn::Floor(a.raw); }
HWY_INLINE Floats CopySign(Floats size, Floats sign) { return hn::CopySign(size.raw, sign.raw); }

// Unsigned 32-bit integers.
struct Words {
  Words() = default;
  HWY_INLINE Words(hn::Vec<WordTag> values) : raw(values) {}
  HWY_INLINE Words(std::uint32_t value) : raw(hn::Set(WordTag(), value)) {}

  hn::Vec<WordTag> raw;
};
HWY_INLINE Words operator+(Words a, Words b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Words operator-(Words a, Words b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Words operator>>(Words a, int bits) { return hn::ShiftRightSame(a.raw, bits); }
HWY_INLINE Words operator<<(Words a, int bits) { return hn::ShiftLeftSame(a.raw, bits); }
HWY_INLINE Words operator*(Words a, Words b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Words operator&(Words a, Words b) { return hn::And(a.raw, b.raw); }
HWY_INLINE Words operator|(Words a, Words b) { return hn::Or(a.raw, b.raw); }
HWY_INLINE Mask operator==(Words a, Words b) { return {hn::RebindMask(FloatTag(), hn::Eq(a.raw, b.raw))}; }
HWY_INLINE Mask operator!=(Words a, Words b) { return !(a == b); }
HWY_INLINE Mask operator<(Words a, Words b) { return {hn::RebindMask(FloatTag(), hn::Lt(a.raw, b.raw))}; }
// Faster than <, for values below 2^31.
HWY_INLINE Mask IsBelow(Words a, Words b) {
  return {hn::RebindMask(FloatTag(), hn::Lt(hn::BitCast(IntTag(), a.raw), hn::BitCast(IntTag(), b.raw)))};
}
HWY_INLINE Mask HasAny(Words flags, Words bits) { return (flags & bits) != 0U; }
HWY_INLINE Mask HasAll(Words flags, Words bits) { return (flags & bits) == bits; }
HWY_INLINE Words SelectWords(Mask where, Words yes, Words no) {
  return hn::IfThenElse(hn::RebindMask(WordTag(), where.raw), yes.raw, no.raw);
}
HWY_INLINE Words WordIf(Mask where, Words yes) {
  return hn::IfThenElseZero(hn::RebindMask(WordTag(), where.raw), yes.raw);
}
HWY_INLINE Words operator~(Words a) { return hn::Not(a.raw); }
// The bit with that number, or 0 for a number past the last lane.
HWY_INLINE Words BitAt(Words number) {
  const Mask isLane = number < static_cast<std::uint32_t>(kLanes);
  return WordIf(isLane, hn::Shl(Words(1U).raw, WordIf(isLane, number).raw));
}
HWY_INLINE Words Gather(const std::uint32_t* values, Words indices) {
  return hn::GatherIndex(WordTag(), values, hn::BitCast(IntTag(), indices.raw));
}
HWY_INLINE Words CountUpFrom(std::uint32_t first) { return Words(hn::Iota(WordTag(), 0U)) + first; }
// Rounds down values from 0 to below 2^31.
HWY_INLINE Words ToWords(Floats values) { return hn::BitCast(WordTag(), hn::ConvertTo(IntTag(), values.raw)); }
HWY_INLINE Words BitsOf(Floats values) { return hn::BitCast(WordTag(), values.raw); }
HWY_INLINE Floats FromBits(Words bits) { return hn::BitCast(FloatTag(), bits.raw); }

HWY_INLINE Floats Load(const float* values) { return hn::LoadU(FloatTag(), values); }
HWY_INLINE Words Load(const std::uint32_t* values) { return hn::LoadU(WordTag(), values); }
HWY_INLINE void Store(Floats values, float* to) { hn::StoreU(values.raw, FloatTag(), to); }
HWY_INLINE void Store(Words values, std::uint32_t* to) { hn::StoreU(values.raw, WordTag(), to); }

// The numbers of the lanes in the set, packed into the first lanes. Highway's Compress would do, but in version 1.0
// GCC copies its table to the stack in every call.
HWY_INLINE Words PackedNumbersOf(LaneSet lanes) {
  const hn::Rebind<std::uint8_t, WordTag> bytes;
  return hn::PromoteTo(WordTag(), hn::LoadU(bytes, kPackedLaneNumbers[lanes.bits].data()));
}

// For the rare cases, which are dealt with one lane at a time.
HWY_INLINE float LaneOf(Floats values, std::size_t lane) {
  std::array<float, kLanes> each;
  Store(values, each.data());
  return each[lane];
}
HWY_INLINE std::uint32_t LaneOf(Words values, std::size_t lane) {
  std::array<std::uint32_t, kLanes> each;
  Store(values, each.data());
  return each[lane];
}

struct Vec2s {
  Floats x;
  Floats y;
};
HWY_INLINE Vec2s operator+(Vec2s a, Vec2s b) { return {a.x + b.x, a.y + b.y}; }
HWY_INLINE Vec2s operator-(Vec2s a, Vec2s b) { return {a.x - b.x, a.y - b.y}; }
HWY_INLINE Vec2s operator-(Vec2s a) { return {-a.x, -a.y}; }
HWY_INLINE Vec2s operator*(Vec2s a, Floats scale) { return {a.x * scale, a.y * scale}; }
HWY_INLINE Vec2s operator/(Vec2s a, Floats scale) { return {a.x / scale, a.y / scale}; }
HWY_INLINE Vec2s Select(Mask where, Vec2s yes, Vec2s no) {
  return {Select(where, yes.x, no.x), Select(where, yes.y, no.y)};
}
HWY_INLINE Mask IsZero(Vec2s a) { return a.x == 0.0f && a.y == 0.0f; }
HWY_INLINE Floats Dot(Vec2s a, Vec2s b) { return a.x * b.x + a.y * b.y; }
HWY_INLINE Floats Cross(Vec2s a, Vec2s b) { return a.x * b.y - a.y * b.x; }
HWY_INLINE Floats LengthSquared(Vec2s a) { return Dot(a, a); }
HWY_INLINE Floats Length(Vec2s a) { return Sqrt(Dot(a, a)); }
HWY_INLINE Vec2s ClampLength(Vec2s a, Floats limit) {
  const Floats squared = LengthSquared(a);
  return Select(squared > limit * limit, a * (limit / Sqrt(squared)), a);
}
HWY_INLINE Vec2s Normalize(Vec2s a) {
  const Floats length = Length(a);
  return Select(length > 1e-12f, a / length, Vec2s{0.0f, 0.0f});
}
HWY_INLINE Vec2 LaneOf(Vec2s values, std::size_t lane) { return {LaneOf(values.x, lane), LaneOf(values.y, lane)}; }
HWY_INLINE void SetLane(Floats& values, std::size_t lane, float value) {
  values = Select(MaskOf({1U << lane}), Floats(value), values);
}
HWY_INLINE void SetLane(Vec2s& values, std::size_t lane, Vec2 value) {
  values = Select(MaskOf({1U << lane}), Vec2s{value.x, value.y}, values);
}

struct Vec3s {
  Floats x;
  Floats y;
  Floats z;
};
HWY_INLINE Vec3s operator+(Vec3s a, Vec3s b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Vec3s operator-(Vec3s a, Vec3s b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Vec3s operator*(Vec3s a, Floats scale) { return {a.x * scale, a.y * scale, a.z * scale}; }
HWY_INLINE Mask IsZero(Vec3s a) { return a.x == 0.0f && a.y == 0.0f && a.z == 0.0f; }
HWY_INLINE Floats LengthSquared(Vec3s a) { return a.x * a.x + a.y * a.y + a.z * a.z; }
HWY_INLINE Vec3 LaneOf(Vec3s values, std::size_t lane) {
  return {LaneOf(values.x, lane), LaneOf(values.y, lane), LaneOf(values.z, lane)};
}
HWY_INLINE Vec2s ToGround(Vec3s a) { return {a.x, a.z}; }

}  // namespace butai::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
