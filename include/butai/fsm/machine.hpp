// A running machine, readable without knowing its owner or id types.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "butai/core/interned_text.hpp"
#include "butai/fsm/request_list.hpp"

namespace butai::fsm {

/// Told of each change before its exits and entries run. Pass one to Start, Update or Send.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual void OnChange(const Machine& machine, const Change& change) = 0;
  /// @private
  virtual void OnTreeReport(const butai::detail::TreeReport& /*report*/) {}
};

namespace detail {

class Call;

// The innermost active state of each region, in the order of the regions.
struct Leaves {
  std::array<StateIndex, kMaxDepth> states{};
  int count = 0;

  [[nodiscard]] const StateIndex* begin() const { return states.data(); }
  [[nodiscard]] const StateIndex* end() const { return states.data() + count; }
};

}  // namespace detail

/// What tools read of a StateMachine. A plain value: a copy carries on exactly as the original would.
class Machine {
 public:
  [[nodiscard]] const Chart& GetChart() const { return *chart_; }
  /// True between Start and Stop.
  [[nodiscard]] bool IsRunning() const { return size_ > 0; }
  /// The active states, outermost first: "Found/Chase". Empty unless running; lasts as long as the chart.
  /// With regions, it has a path for each: "Legs/Walk | Arms/Swing".
  [[nodiscard]] std::string_view Path() const {
    if (!IsRunning()) return {};
    return chart_->hasRegions_ ? PathOfRegions() : std::string_view(chart_->states_[Innermost()].path);
  }
  /// Seconds in the innermost state, not counting time suspended.
  [[nodiscard]] float TimeInState() const { return IsRunning() ? static_cast<float>(Age(size_ - 1)) : 0; }

  /// The innermost state, or kNoState unless running. With regions, it is the one that was entered last.
  [[nodiscard]] StateIndex Innermost() const { return IsRunning() ? stack_[size_ - 1] : kNoState; }
  [[nodiscard]] bool IsActive(StateIndex state) const { return SlotOf(state) >= 0 && !IsSuspended(state); }
  /// Whether the state waits under a pushed one.
  [[nodiscard]] bool IsSuspended(StateIndex state) const {
    const int slot = SlotOf(state);
    return slot >= 0 && (suspended_ & Bit(slot)) != 0;
  }
  /// Seconds in an active or suspended state; 0 for any other.
  [[nodiscard]] float TimeIn(StateIndex state) const {
    const int slot = SlotOf(state);
    return slot >= 0 ? static_cast<float>(Age(slot)) : 0;
  }
  /// The latest change and its cause. An Observer also sees those that were overtaken within one call.
  [[nodiscard]] const Change& LastChange() const { return last_; }

  /// The whole state but the chart, as numbers for hashing. They are the same on every system.
  /// @private
  [[nodiscard]] std::array<std::uint64_t, kMaxDepth + 6> Words() const;
  /// @private
  [[nodiscard]] detail::Leaves ActiveLeaves() const;

 protected:
  explicit Machine(const Chart& chart) : chart_(&chart) { history_.fill(kNoState); }

  // Some are templates with no real parameter, so that stage/detail/compiled_machines.hpp can compile them once.
  template <class = void>
  void StartAs(void* owner, Observer* observer);
  void UpdateAs(void* owner, float dt, Observer* observer);
  template <class = void>
  bool SendAs(void* owner, TypeId type, const void* event, Observer* observer);
  template <class = void>
  void StopAs(void* owner, Observer* observer);
  template <class = void>
  void ExitAs(void* owner);
  template <class = void>
  void Ask(Effect effect, StateIndex target);

  [[nodiscard]] StateIndex IndexOf(std::int64_t id) const;
  [[nodiscard]] std::int64_t IdOf(StateIndex state) const { return chart_->bodies_[state].id; }
  // The innermost state; in a callback of a region, that region's.
  [[nodiscard]] StateIndex InnermostForCaller() const;

 private:
  using Request = detail::Request;
  // Where a request came from. An event's is as strong as the state that declared it.
  struct Origin {
    Cause cause = Cause::Request;
    std::uint16_t transition = Change::kUndeclared;
    StateIndex state = kNoState;
  };

  static std::uint8_t Bit(int slot) { return static_cast<std::uint8_t>(1 << slot); }
  [[nodiscard]] int SlotOf(StateIndex state) const {
    int slot = size_ - 1;
    while (slot >= 0 && stack_[slot] != state) --slot;
    return slot;
  }
  [[nodiscard]] double Age(int slot) const {
    return (suspended_ & Bit(slot)) != 0 ? since_[slot] : clock_ - since_[slot];
  }
  [[nodiscard]] bool HasRequest() const { return !requests_.IsEmpty(); }
  [[nodiscard]] bool HasRequestFor(StateIndex leaf) const {
    return HasRequest() &&
           requests_.HasAny([&](Request request) { return !chart_->AreParallel(request.target, leaf); });
  }
  // The innermost active state that is parallel to neither of these.
  [[nodiscard]] StateIndex LeafInLineWith(StateIndex a, StateIndex b = kNoState) const {
    for (int slot = size_ - 1; slot >= 0; --slot) {
      const StateIndex state = stack_[slot];
      if ((suspended_ & Bit(slot)) == 0 && !chart_->AreParallel(state, a) && !chart_->AreParallel(state, b))
        return state;
    }
    return kNoState;
  }
  template <class = void>
  [[nodiscard]] std::string_view PathOfRegions() const;

  // Choosing a transition: machine_calls.hpp.
  template <class = void>
  void UpdateRegionsOrRefuse(void* owner, float dt, Observer* observer);
  bool IsDue(detail::Call& call, const detail::Check& check, float dt);
  void DecideInRegions(detail::Call& call, float dt, Origin origin);
  template <class = void>
  void Decide(detail::Call& call, StateIndex leaf, const detail::Check* first, bool firstIsDue, float dt,
              Origin origin);
  [[nodiscard]] bool IsOverruled(const detail::Call& call, const Transition& transition) const;
  void Hold(detail::Call& call, StateIndex state, Origin origin);
  [[nodiscard]] Request RequestFor(Effect effect, StateIndex target, StateIndex asker) const;
  void AddRequest(Request request);
  void Take(detail::Call& call, Request request, Origin origin);
  void DropOutdated(const detail::Call& call, detail::RequestList& requests) const;
  bool Deliver(detail::Call& call, detail::ErasedEvent event);
  bool Offer(detail::Call& call, StateIndex state, detail::ErasedEvent event, Origin& origin);
  void ForwardToTrees(void* owner, detail::ErasedEvent event);
  template <class = void>
  void Finish(detail::Call& call);

  // Making it: machine_moves.hpp.
  void Follow(detail::Call& call, Origin origin);
  void Move(detail::Call& call, Request request, Origin origin);
  [[nodiscard]] StateIndex StartOf(StateIndex parent, int region) const;
  [[nodiscard]] StateIndex LeafFor(StateIndex target) const;
  [[nodiscard]] bool CanPush(StateIndex target) const;
  [[nodiscard]] int FindPushedSlot(StateIndex state) const;
  [[nodiscard]] int SlotToPop(StateIndex pushed) const;
  bool ExitToward(detail::Call& call, StateIndex target);
  void ExitSlot(detail::Call& call, int slot);
  void SuspendAllBut(detail::Call& call, StateIndex leaf);
  void ResumeToward(detail::Call& call, StateIndex leaf);
  [[nodiscard]] bool IsRedirectedFrom(StateIndex state) const;
  void EnterDownTo(detail::Call& call, StateIndex leaf, bool pushed);
  template <class = void>
  void EnterEmptyRegions(detail::Call& call, Origin origin);
  void RunHooks(detail::Call& call, StateIndex state, detail::Hook hook);
  void UpdatePlan() { plan_ = IsRunning() && !chart_->hasRegions_ ? &chart_->plans_[Innermost()] : nullptr; }

  // The innermost state's, kept at hand for updates. Null unless running, and in a chart with regions.
  const detail::Plan* plan_ = nullptr;
  // Doubles, because a float that adds up ticks is several ticks out within ten minutes.
  double clock_ = 0;
  // The states entered and not yet exited, oldest first. Those not suspended are active.
  std::array<StateIndex, kMaxDepth> stack_{};
  std::uint8_t size_ = 0;
  std::uint8_t suspended_ = 0;  // A bit for each slot of the stack.
  std::uint8_t pushed_ = 0;     // A bit for each slot at which a push began.
  bool hasExited_ = false;      // See StateMachine::ExitKeepingState.
  detail::RequestList requests_;
  Change last_;
  std::array<double, kMaxDepth> since_{};  // The clock at entry; while suspended, the time spent so far.
  std::array<std::uint8_t, kMaxDepth> firedTimers_{};
  std::array<StateIndex, detail::kMaxHistories> history_{};
  const Chart* chart_;
};

inline std::array<std::uint64_t, kMaxDepth + 6> Machine::Words() const {
  const auto pack = [](const std::array<std::uint8_t, 8>& bytes) {
    std::uint64_t word = 0;
    for (const std::uint8_t byte : bytes) word = word << 8 | byte;
    return word;
  };
  const auto byte = [](auto value) { return static_cast<std::uint8_t>(value); };
  std::array<std::uint64_t, kMaxDepth + 6> words{
      std::bit_cast<std::uint64_t>(clock_),
      pack(stack_),
      pack(firedTimers_),
      pack(history_),
      pack({size_, suspended_, pushed_, byte(requests_.At(0).effect), requests_.At(0).target}),
      pack({byte(last_.cause), byte(last_.effect), last_.from, last_.to}) | last_.transition};
  for (int slot = 0; slot < size_; ++slot) words[6 + slot] = std::bit_cast<std::uint64_t>(since_[slot]);
  for (int index = 1; index < requests_.Count(); ++index)
    words[4] += pack({byte(requests_.At(index).effect), requests_.At(index).target}) >> 16 * index;
  return words;
}

inline detail::Leaves Machine::ActiveLeaves() const {
  detail::Leaves leaves;
  for (int slot = size_ - 1; slot >= 0; --slot) {
    const StateIndex state = stack_[slot];
    bool isLeaf = (suspended_ & Bit(slot)) == 0;
    for (const StateIndex later : leaves) isLeaf = isLeaf && !chart_->Contains(state, later);
    if (!isLeaf) continue;
    int at = leaves.count++;
    for (; at > 0 && chart_->bodies_[leaves.states[at - 1]].order > chart_->bodies_[state].order; --at)
      leaves.states[at] = leaves.states[at - 1];
    leaves.states[at] = state;
  }
  return leaves;
}

template <class>
std::string_view Machine::PathOfRegions() const {
  std::string path;
  for (const StateIndex leaf : ActiveLeaves())
    path.append(path.empty() ? "" : " | ").append(chart_->states_[leaf].path);
  return butai::detail::InternText(std::move(path));
}

inline StateIndex Machine::IndexOf(std::int64_t id) const {
  const StateIndex state = chart_->Find(id);
  if (state == kNoState) {
    ReportMisuse("The chart that starts in \"" + chart_->states_[chart_->initial_].name + "\" has no state with id " +
                 std::to_string(id) + ". Add that state to the chart.");
  }
  return state;
}

}  // namespace butai::fsm
