// Moves fields between lanes and ordinary structs, so that vector code can work on components where they lie.
#if defined(BUTAI_SIMD_RECORDS) == defined(HWY_TARGET_TOGGLE)
#ifdef BUTAI_SIMD_RECORDS
#undef BUTAI_SIMD_RECORDS
#else
#define BUTAI_SIMD_RECORDS
#endif

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "butai/core/prefetch.hpp"
#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::simd::HWY_NAMESPACE {

// Stands for pointers to the elements of an array, from `first` on.
template <class T>
struct Consecutive {
  T* first;

  T* operator[](std::size_t lane) const { return first + lane; }
};

// Four fields of 32 bits that lie side by side in a struct. Loading and transposing them is several times as fast as
// four gathers.
struct Quad {
  Floats a, b, c, d;
};

#if HWY_TARGET == HWY_SCALAR

template <class Pointers>
HWY_INLINE Quad LoadQuad(const Pointers& records, std::size_t offset) {
  std::array<float, 4> fields;
  std::memcpy(fields.data(), reinterpret_cast<const std::byte*>(records[0]) + offset, sizeof fields);
  return {fields[0], fields[1], fields[2], fields[3]};
}

template <class Pointers>
HWY_INLINE void StoreQuad(const Quad& quad, const Pointers& records, std::size_t offset) {
  const std::array fields{LaneOf(quad.a, 0), LaneOf(quad.b, 0), LaneOf(quad.c, 0), LaneOf(quad.d, 0)};
  std::memcpy(reinterpret_cast<std::byte*>(records[0]) + offset, fields.data(), sizeof fields);
}

#else

// Within each block of four lanes.
HWY_INLINE Quad Transpose(const Quad& in) {
  const FloatTag tag;
  const hn::Repartition<std::uint64_t, FloatTag> pairs;
  const auto lowAb = hn::BitCast(pairs, hn::InterleaveLower(tag, in.a.raw, in.b.raw));
  const auto lowCd = hn::BitCast(pairs, hn::InterleaveLower(tag, in.c.raw, in.d.raw));
  const auto highAb = hn::BitCast(pairs, hn::InterleaveUpper(tag, in.a.raw, in.b.raw));
  const auto highCd = hn::BitCast(pairs, hn::InterleaveUpper(tag, in.c.raw, in.d.raw));
  return {hn::BitCast(tag, hn::InterleaveLower(pairs, lowAb, lowCd)),
          hn::BitCast(tag, hn::InterleaveUpper(pairs, lowAb, lowCd)),
          hn::BitCast(tag, hn::InterleaveLower(pairs, highAb, highCd)),
          hn::BitCast(tag, hn::InterleaveUpper(pairs, highAb, highCd))};
}

// The fields of every fourth record, one block each.
template <class Pointers>
HWY_INLINE Floats LoadBlocks(const Pointers& records, std::size_t lane, std::size_t offset) {
  const hn::Full128<float> block;
  const auto low = hn::LoadU(block, reinterpret_cast<const float*>(records[lane]) + offset / sizeof(float));
#if HWY_TARGET == HWY_AVX2
  return hn::Combine(FloatTag(),
                     hn::LoadU(block, reinterpret_cast<const float*>(records[lane + 4]) + offset / sizeof(float)), low);
#else
  return low;
#endif
}

template <class Pointers>
HWY_INLINE void StoreBlocks(Floats blocks, const Pointers& records, std::size_t lane, std::size_t offset) {
  const hn::Full128<float> block;
  float* const low = reinterpret_cast<float*>(records[lane]) + offset / sizeof(float);
#if HWY_TARGET == HWY_AVX2
  hn::StoreU(hn::LowerHalf(block, blocks.raw), block, low);
  hn::StoreU(hn::UpperHalf(block, blocks.raw), block,
             reinterpret_cast<float*>(records[lane + 4]) + offset / sizeof(float));
#else
  hn::StoreU(blocks.raw, block, low);
#endif
}

// `records` has a pointer for each lane, and `offset` is the first field's, in bytes.
template <class Pointers>
HWY_INLINE Quad LoadQuad(const Pointers& records, std::size_t offset) {
  return Transpose({LoadBlocks(records, 0, offset), LoadBlocks(records, 1, offset), LoadBlocks(records, 2, offset),
                    LoadBlocks(records, 3, offset)});
}

template <class Pointers>
HWY_INLINE void StoreQuad(const Quad& quad, const Pointers& records, std::size_t offset) {
  const Quad blocks = Transpose(quad);
  StoreBlocks(blocks.a, records, 0, offset);
  StoreBlocks(blocks.b, records, 1, offset);
  StoreBlocks(blocks.c, records, 2, offset);
  StoreBlocks(blocks.d, records, 3, offset);
}

#endif

// A struct in each lane. A field is named through the first: `bodies.Read(bodies->mass)`.
// Reads from the same 16 bytes share one LoadQuad, if nothing is stored between them.
template <class Pointers>
class Records {
 public:
  HWY_INLINE explicit Records(Pointers pointers) : pointers_(pointers) {}

  HWY_INLINE auto* operator->() const { return pointers_[0]; }
  HWY_INLINE auto& operator[](std::size_t lane) const { return *pointers_[lane]; }

  [[nodiscard]] HWY_INLINE Floats Read(const float& field) const { return WordAt(OffsetOf(field)); }
  [[nodiscard]] HWY_INLINE Vec2s Read(const Vec2& field) const { return {Read(field.x), Read(field.y)}; }
  [[nodiscard]] HWY_INLINE Vec3s Read(const Vec3& field) const { return {Read(field.x), Read(field.y), Read(field.z)}; }
  [[nodiscard]] HWY_INLINE Mask Read(const bool& field) const {
    return HasAny(BitsOf(WordAt(OffsetOf(field))), 1U << ShiftOf(field));
  }
  // An unsigned integer or an enum.
  template <class Integer>
  [[nodiscard]] HWY_INLINE Words Read(const Integer& field) const {
    static_assert((std::is_unsigned_v<Integer> || std::is_enum_v<Integer>) && sizeof(Integer) <= 4);
    const Words word = BitsOf(WordAt(OffsetOf(field)));
    return sizeof(Integer) == 4 ? word : word >> ShiftOf(field) & 0xFFFFFFFFU >> (32 - 8 * sizeof(Integer));
  }
  // Compares a field of 64 bits, bit by bit.
  template <class Field>
  [[nodiscard]] HWY_INLINE Mask Equals(const Field& field, const Field& value) const {
    const auto halves = std::bit_cast<std::array<std::uint32_t, 2>>(value);
    return BitsOf(WordAt(OffsetOf(field))) == halves[0] && BitsOf(WordAt(OffsetOf(field) + 4)) == halves[1];
  }
  // Prefetches the structs that a pass over an array of them will come to soon, or one of a few parts of them. The
  // processor drops prefetches that come too many at once, so a pass spreads its own through its work.
  HWY_INLINE void PrefetchAhead(std::size_t part = 0, std::size_t parts = 1) const {
    constexpr std::size_t kLines = (kLanes * kSize + detail::kCacheLine - 1) / detail::kCacheLine;
    constexpr std::size_t kStructsAhead = 3 * kMaxLanes / 2;
    HWY_UNROLL(32)
    for (std::size_t line = kLines * part / parts; line < kLines * (part + 1) / parts; ++line)
      detail::Prefetch(pointers_[0], kStructsAhead * kSize + line * detail::kCacheLine);
  }
  // Sets four fields of 32 bits, from `first` on.
  template <class Field>
  HWY_INLINE void Write(const Field& first, const Quad& quad) const {
    StoreQuad(quad, pointers_, OffsetOf(first));
  }

 private:
  static constexpr std::size_t kSize = sizeof(*std::declval<Pointers>()[0]);
  static_assert(kSize >= 16 && kSize % 4 == 0 && std::endian::native == std::endian::little);

  // The optimiser makes a constant of it.
  template <class Field>
  [[nodiscard]] HWY_INLINE std::size_t OffsetOf(const Field& field) const {
    return reinterpret_cast<const std::byte*>(&field) - reinterpret_cast<const std::byte*>(pointers_[0]);
  }
  template <class Field>
  [[nodiscard]] HWY_INLINE int ShiftOf(const Field& field) const {
    return static_cast<int>(OffsetOf(field) % 4 * 8);
  }
  [[nodiscard]] HWY_INLINE Floats WordAt(std::size_t offset) const {
    const std::size_t start = std::min(offset / 16 * 16, kSize - 16);
    const Quad quad = LoadQuad(pointers_, start);
    const std::size_t word = (offset - start) / 4;
    return word == 0 ? quad.a : word == 1 ? quad.b : word == 2 ? quad.c : quad.d;
  }

  Pointers pointers_;
};

}  // namespace butai::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
