#include "butai/bt/runner.hpp"

#include <bit>

#include "stepper.hpp"

namespace butai::bt {
namespace {

constexpr float kMaxStepSeconds = 100'000;  // Well within one round of the runner's stamps.

[[noreturn]] void RefuseUpdate(const Runner& runner, float dt) {
  static_cast<void>(runner.GetTree());
  if (detail::Call::Of(runner) != nullptr) {
    ReportMisuse("Update was called inside a callback of the same behaviour tree, in \"" + std::string(runner.Path()) +
                 "\". Return from the task, or call Stop.");
  }
  ReportMisuse("A behaviour tree's dt must be from 0 to 100,000 seconds; it was " + std::to_string(dt));
}

}  // namespace

void Observer::OnTreeReport(const butai::detail::TreeReport& report) {
  if (report.change != nullptr) OnNode(report.runner, *report.change);
  if (report.scoring != nullptr) OnScore(report.runner, *report.scoring);
  if (report.loop != kNoNode) OnInstantLoop(report.runner, report.loop);
}

fsm::Observer* detail::CurrentObserver() { return Call::Current()->observer; }

const Tree& Runner::GetTree() const {
  if (tree_ == nullptr)
    ReportMisuse("This TreeRunner has no tree. Construct it from one, or give it to a state's RunTree.");
  return *tree_;
}

Result Runner::UpdateAs(void* owner, float dt, fsm::Observer* observer) {
  if (tree_ == nullptr || !(dt >= 0 && dt <= kMaxStepSeconds) || detail::Call::Of(*this) != nullptr) [[unlikely]]
    RefuseUpdate(*this, dt);
  detail::Stepper(*this, owner, dt, observer).Update();
  return result_;
}

void Runner::StopAs(void* owner, fsm::Observer* observer) {
  if (detail::Call* busy = detail::Call::Of(*this)) {
    busy->stopAsked = true;
  } else if (tree_ != nullptr) {
    detail::Stepper(*this, owner, 0, observer).Stop();
  }
}

void Runner::SendAs(void* owner, fsm::detail::ErasedEvent event, fsm::Observer* observer) {
  if (!IsRunning()) return;
  detail::Call* busy = detail::Call::Of(*this);
  detail::Stepper stepper(*this, owner, 0, busy != nullptr ? busy->observer : observer);
  for (const NodeIndex tip : Tips()) {
    stepper.node = tip;
    if (const auto& forward = tree_->bodies_[tip].forward; forward.thunk != nullptr) forward(owner, event);
  }
  if (stepper.stopAsked && busy != nullptr) busy->stopAsked = true;
  if (stepper.stopAsked && busy == nullptr) stepper.Stop();
}

void Runner::Bind(const Tree& tree) {
  if (IsRunning() || isBound_ != 0) {
    ReportMisuse("A state's TreeRunner is still " +
                 (IsRunning() ? "running \"" + std::string(Path()) + '"' : "in use by another state") +
                 ". States that can be entered at the same time each need a member of their own.");
  }
  if (tree_ != &tree) {
    const std::uint32_t seed = random_;
    *this = Runner(tree);
    random_ = seed;
  }
  result_ = Result::Running;
  isBound_ = 1;
}

std::string_view Runner::Path() const {
  const NodeIndex only = tipCount_ == 0 ? lastTask_ : tips_[0];
  if (tipCount_ <= 1) return only != kNoNode ? std::string_view(tree_->nodes_[only].path) : std::string_view();
  std::string path;
  for (const NodeIndex tip : Tips()) path.append(path.empty() ? "" : " | ").append(tree_->nodes_[tip].path);
  return butai::detail::InternText(std::move(path));
}

std::optional<float> Runner::TimeIn(NodeIndex node) const {
  const NodeKind kind = tree_->nodes_[node].kind;
  const detail::Body& body = tree_->bodies_[node];
  if (kind == NodeKind::Cooldown && slots_[body.lastingSlot] != 0) return SecondsSince(slots_[body.lastingSlot] - 1);
  if ((kind == NodeKind::Wait || kind == NodeKind::Timeout) && IsRunning(node)) return SecondsSince(slots_[body.slot]);
  return std::nullopt;
}

std::array<std::uint64_t, 6 + detail::kMaxSlots / 2> Runner::Words() const {
  std::array<std::uint64_t, 6 + detail::kMaxSlots / 2> words{std::bit_cast<std::uint64_t>(clock_), flags_[0],
                                                             flags_[1]};
  words[3] = std::uint64_t{random_} << 32 | std::uint64_t{lastTask_} << 16 | std::uint64_t{tipCount_} << 8 |
             static_cast<std::uint64_t>(result_);
  for (std::size_t i = 0; i < tips_.size(); ++i) words[4 + i / 4] |= std::uint64_t{tips_[i]} << 16 * (i % 4);
  for (std::size_t i = 0; i < slots_.size(); ++i) words[6 + i / 2] |= std::uint64_t{slots_[i]} << 32 * (i % 2);
  return words;
}

}  // namespace butai::bt
