#pragma once

#include <optional>
#include <string_view>

#include "butai/stage/stage.hpp"
#include "world/hasher.hpp"

namespace butai::detail {

// What makes a behaviour's decisions, such as a state machine. The trace, the hash and the inspector all read it
// through this.
class DecisionView {
 public:
  // Nothing if the behaviour makes no decisions that tools can see.
  static std::optional<DecisionView> Of(const Behaviour& behaviour) {
    const fsm::Machine* machine = behaviour.ShownMachine();
    return machine != nullptr ? std::optional(DecisionView(*machine)) : std::nullopt;
  }

  // What is active now, outermost first: "Found/Chase".
  [[nodiscard]] std::string_view Path() const { return machine_->Path(); }
  void AddTo(Hasher& hasher) const {
    for (const std::uint64_t word : machine_->Words()) hasher.Mix(word);
  }
  // For drawing its chart.
  [[nodiscard]] const fsm::Machine& Machine() const { return *machine_; }

 private:
  explicit DecisionView(const fsm::Machine& machine) : machine_(&machine) {}

  const fsm::Machine* machine_;
};

}  // namespace butai::detail
