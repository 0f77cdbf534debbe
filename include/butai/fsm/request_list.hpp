#pragma once

#include <array>
#include <cstdint>

#include "butai/fsm/chart.hpp"

namespace butai::fsm::detail {

struct Request {
  Effect effect = Effect::Stay;
  StateIndex target = kNoState;  // For a pop in a chart with regions, the pushed state.
};

// The changes that a machine has been asked for, oldest first: at most one for each region. It is packed so that a
// machine stays within 128 bytes.
class RequestList {
 public:
  [[nodiscard]] bool IsEmpty() const { return effects_ == 0; }
  [[nodiscard]] int Count() const {
    int count = 0;
    while (count < kMaxRegions && At(count).effect != Effect::Stay) ++count;
    return count;
  }
  // Past the end, the effect is Stay.
  [[nodiscard]] Request At(int index) const {
    return {static_cast<Effect>(effects_ >> 2 * index & 3), targets_[index]};
  }
  template <class Test>
  [[nodiscard]] bool HasAny(const Test& test) const {
    for (int index = Count(); index-- > 0;) {
      if (test(At(index))) return true;
    }
    return false;
  }

  void Append(Request request) {
    const int index = Count();
    effects_ |= static_cast<std::uint8_t>(static_cast<int>(request.effect) << 2 * index);
    targets_[index] = request.target;
  }
  template <class Test>
  void EraseIf(const Test& test) {
    const RequestList all = std::exchange(*this, {});
    for (int index = 0, count = all.Count(); index < count; ++index) {
      if (!test(all.At(index))) Append(all.At(index));
    }
  }
  // Removes and returns the oldest that passes the test. With none, the effect is Stay.
  template <class Test>
  Request Take(const Test& test) {
    Request taken;
    EraseIf([&](Request request) {
      if (taken.effect != Effect::Stay || !test(request)) return false;
      taken = request;
      return true;
    });
    return taken;
  }

 private:
  std::array<StateIndex, kMaxRegions> targets_{kNoState, kNoState, kNoState, kNoState};
  std::uint8_t effects_ = 0;  // Two bits each.
};

}  // namespace butai::fsm::detail
