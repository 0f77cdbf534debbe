// A running tree, readable without knowing its owner's type.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "butai/bt/tree.hpp"
#include "butai/fsm/state_machine.hpp"

namespace butai::bt {

class Runner;

/// One step of scoring an option.
struct Scoring {
  static constexpr int kTotal = -1;

  NodeIndex option = 0;
  /// A place in the option's NodeInfo::measures; or kTotal, which comes last and includes inertia.
  int measure = kTotal;
  float input = 0;  ///< What the measure was. 0 for the total.
  float score = 0;
};

}  // namespace butai::bt

// Only one of the three is set.
struct butai::detail::TreeReport {
  const bt::Runner& runner;
  const bt::Change* change = nullptr;
  const bt::Scoring* scoring = nullptr;
  bt::NodeIndex loop = bt::kNoNode;
};

namespace butai::bt {

/// Told of what a tree does, and of the changes of charts inside it. Pass one to Update, Send or Stop.
class Observer : public fsm::Observer {
 public:
  /// It comes before the node's OnStart or OnEnd.
  virtual void OnNode(const Runner& /*runner*/, const Change& /*change*/) {}
  virtual void OnScore(const Runner& /*runner*/, const Scoring& /*scoring*/) {}
  /// A Repeat's child keeps ending as soon as it starts, so the loop goes on in the next update.
  virtual void OnInstantLoop(const Runner& /*runner*/, NodeIndex /*repeat*/) {}
  void OnChange(const fsm::Machine& /*machine*/, const fsm::Change& /*change*/) override {}

 private:
  void OnTreeReport(const butai::detail::TreeReport& report) final;
};

/// What tools read of a TreeRunner. A plain value: a copy carries on exactly as the original would.
class Runner : public butai::detail::RunnerBase {
 public:
  /// It must have been given one.
  [[nodiscard]] const Tree& GetTree() const;
  [[nodiscard]] bool IsRunning() const { return tipCount_ > 0; }
  [[nodiscard]] bool IsRunning(NodeIndex node) const {
    for (const NodeIndex tip : Tips()) {
      if (tip >= node && tip < tree_->nodes_[node].end) return true;
    }
    return false;
  }
  /// The names on the running branch: "clear shot/Aim". Parallel branches are joined by " | ". If the tree has ended
  /// in its latest update, it is the task that ran last. The text lasts as long as the tree.
  [[nodiscard]] std::string_view Path() const;
  /// What its latest update returned: Running before the first, and Aborted after Stop.
  [[nodiscard]] Result LastResult() const { return result_; }
  /// For random choices. It is not used if the owner has a GetRandom, as objects on a stage do.
  void Seed(std::uint32_t seed) { random_ = seed; }

  /// The innermost running nodes.
  /// @private
  [[nodiscard]] std::span<const NodeIndex> Tips() const { return {tips_.data(), tipCount_}; }
  /// Seconds in a running wait or timeout, or since a cooldown that is not over began.
  /// @private
  [[nodiscard]] std::optional<float> TimeIn(NodeIndex node) const;
  /// What a condition or a cooldown was when it was last tested.
  /// @private
  [[nodiscard]] bool LastTestOf(NodeIndex node) const { return Flag(tree_->bodies_[node].flag); }
  /// The whole state but the tree, as numbers for hashing. They are the same on every system.
  /// @private
  [[nodiscard]] std::array<std::uint64_t, 6 + detail::kMaxSlots / 2> Words() const;

 protected:
  Runner() = default;
  explicit Runner(const Tree& tree) : tree_(&tree) {}

  Result UpdateAs(void* owner, float dt, fsm::Observer* observer);
  void StopAs(void* owner, fsm::Observer* observer);
  void SendAs(void* owner, fsm::detail::ErasedEvent event, fsm::Observer* observer);
  // For a state's body. With the same tree again, it keeps its cooldowns.
  void Bind(const Tree& tree);
  void Unbind() { isBound_ = 0; }

 private:
  friend class detail::Stepper;

  // Times are kept in these parts of a second, which go round in six days. That fits one in half of a double's room.
  static constexpr float kStampsPerSecond = 8192;

  [[nodiscard]] bool Flag(int flag) const { return (flags_[flag / 64] >> flag % 64 & 1) != 0; }
  [[nodiscard]] std::uint32_t Stamp() const {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(clock_ * double{kStampsPerSecond}));
  }
  [[nodiscard]] float SecondsSince(std::uint32_t stamp) const {
    return static_cast<float>(Stamp() - stamp) / kStampsPerSecond;
  }

  const Tree* tree_ = nullptr;
  double clock_ = 0;
  std::array<std::uint64_t, detail::kMaxFlags / 64> flags_{};
  std::uint8_t tipCount_ : 7 = 0;
  std::uint8_t isBound_ : 1 = 0;  // A state that has it as its body is entered.
  Result result_ = Result::Running;
  NodeIndex lastTask_ = kNoNode;
  std::array<NodeIndex, detail::kMaxBranches> tips_{};  // Ascending.
  std::uint32_t random_ = 0;
  std::array<std::uint32_t, detail::kMaxSlots> slots_{};
};

namespace detail {
// That of the tree whose callback is running.
fsm::Observer* CurrentObserver();
}  // namespace detail

}  // namespace butai::bt
