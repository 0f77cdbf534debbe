#include "regions.hpp"

#include <algorithm>
#include <numeric>

namespace butai::nav::detail {
namespace {

// The first bit of each run of set bits. `carry` passes the last bit on to the next word.
Word RunStarts(Word word, Word& carry) {
  const Word starts = word & ~(word << 1 | carry);
  carry = word >> (kWordBits - 1);
  return starts;
}

}  // namespace

void Regions::Build(const Bits& blocked, int wordsPerRow) {
  Word carry = 0;
  runStarts_.Assign(blocked.size(), [&](std::size_t i) { return RunStarts(~blocked[i], carry); });
  labels_.resize(runStarts_.Count());
  std::iota(labels_.begin(), labels_.end(), 0u);

  // A diagonal move needs both nodes beside it, so straight moves alone decide what is joined.
  for (std::size_t i = wordsPerRow; i < blocked.size(); ++i) {
    for (Word joins = RunStarts(~(blocked[i] | blocked[i - wordsPerRow]), carry); joins != 0; joins &= joins - 1) {
      const auto index = static_cast<unsigned>(i * kWordBits + std::countr_zero(joins));
      const std::uint32_t above = Root(runStarts_.Rank(index - wordsPerRow * kWordBits));
      const std::uint32_t below = Root(runStarts_.Rank(index));
      labels_[std::max(above, below)] = std::min(above, below);
    }
  }
  // Each run points to an earlier one, so one pass takes them all to their roots.
  for (std::uint32_t& label : labels_) label = labels_[label];
}

std::uint32_t Regions::Root(std::uint32_t run) {
  while (labels_[run] != run) {
    labels_[run] = labels_[labels_[run]];
    run = labels_[run];
  }
  return run;
}

}  // namespace butai::nav::detail
