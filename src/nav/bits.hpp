// Long rows of bits. Bit i is bit i % 64 of word i / 64.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace butai::nav::detail {

using Word = std::uint64_t;
using Bits = std::vector<Word>;

inline constexpr int kWordBits = 64;
inline constexpr Word kAllBits = ~Word{0};

constexpr int WordsFor(int bits) { return (bits + kWordBits - 1) / kWordBits; }
inline bool IsSet(const Word* bits, unsigned index) {
  return ((bits[index / kWordBits] >> index % kWordBits) & 1) != 0;
}
/// The bits of `index`'s word from it upward, and from it downward.
constexpr Word MaskFrom(unsigned index) { return kAllBits << index % kWordBits; }
constexpr Word MaskUpTo(unsigned index) { return kAllBits >> (kWordBits - 1 - index % kWordBits); }

/// By hand because, on a processor with no such instruction, std::popcount is a library call that is slower than this.
constexpr unsigned CountBits(Word word) {
  word -= (word >> 1) & 0x5555555555555555;
  word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
  return static_cast<unsigned>((((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101) >> 56);
}

/// The first set bit at or after `index`. There must be one.
inline unsigned NextSet(const Word* bits, unsigned index) {
  unsigned at = index / kWordBits;
  Word word = bits[at] & MaskFrom(index);
  while (word == 0) word = bits[++at];
  return at * kWordBits + std::countr_zero(word);
}

/// The last set bit at or before `index`. There must be one.
inline unsigned PreviousSet(const Word* bits, unsigned index) {
  unsigned at = index / kWordBits;
  Word word = bits[at] & MaskUpTo(index);
  while (word == 0) word = bits[--at];
  return at * kWordBits + (kWordBits - 1 - std::countl_zero(word));
}

/// The first bit from `first` to `last` that is `value`; something past `last` if there is none.
inline int FindForward(const Word* bits, int first, int last, bool value) {
  if (first > last) return first;
  const Word flip = value ? 0 : kAllBits;
  unsigned at = static_cast<unsigned>(first) / kWordBits;
  Word word = (bits[at] ^ flip) & MaskFrom(first);
  while (word == 0) {
    if (++at > static_cast<unsigned>(last) / kWordBits) return last + 1;
    word = bits[at] ^ flip;
  }
  return static_cast<int>(at * kWordBits) + std::countr_zero(word);
}

/// The last clear bit at or before `index`, or -1.
inline int FindClearBackward(const Word* bits, int index) {
  int at = index / kWordBits;
  Word word = ~bits[at] & MaskUpTo(index);
  while (word == 0) {
    if (--at < 0) return -1;
    word = ~bits[at];
  }
  return at * kWordBits + (kWordBits - 1 - std::countl_zero(word));
}

}  // namespace butai::nav::detail
