// Random and utility choices. Each keeps one word: a bit for each option that has failed in this run, and above those
// the position of its last choice, counted from 1.
#include <algorithm>
#include <cmath>

#include "stepper.hpp"

namespace butai::bt::detail {
namespace {

constexpr std::uint32_t kFailedOptions = (1U << kMaxOptions) - 1;
constexpr int kNoOption = -1;

int LastChoiceIn(std::uint32_t memory) { return static_cast<int>(memory >> kMaxOptions) - 1; }
std::uint32_t WithChoice(std::uint32_t memory, int position) {
  return (memory & kFailedOptions) | static_cast<std::uint32_t>(position + 1) << kMaxOptions;
}

// Of equal scores, the first.
int BestOf(const std::array<float, kMaxOptions>& scores, int count) {
  const auto best = std::max_element(scores.begin(), scores.begin() + count);
  return *best > 0 ? static_cast<int>(best - scores.begin()) : kNoOption;
}

}  // namespace

std::uint32_t& Stepper::MemoryOf(NodeIndex choice) {
  const Body& body = BodyOf(choice);
  return state_.slots_[InfoOf(choice).kind == NodeKind::UtilityChoice ? body.lastingSlot : body.slot];
}

NodeIndex Stepper::OptionAt(NodeIndex choice, int position) const {
  NodeIndex option = FirstChild(choice);
  for (; position > 0; --position) option = InfoOf(option).end;
  return option;
}

float Stepper::ScoreOf(NodeIndex option, float bonus) {
  const Body& body = BodyOf(option);
  const auto report = [&](const Scoring& scoring) {
    if (observer != nullptr) observer->OnTreeReport({.runner = state_, .scoring = &scoring});
  };
  std::optional<Reason> anyWay = Reason{};
  float score = state_.IsRunning(option) || CanStart(option, anyWay) ? body.weight * (1 + bonus) : 0;
  for (std::size_t i = 0; i < body.considerations.size() && score > 0; ++i) {
    const float input = Ask(option, body.considerations[i].measure);
    const float factor = body.considerations[i].curve(input);
    if (std::isnan(input) || std::isnan(factor)) {
      ReportMisuse("The score \"" + InfoOf(option).measures[i] + "\" of " + LabelOf(tree_, option) +
                   " is not a number. Look for a division of 0 by 0.");
    }
    report({option, static_cast<int>(i), input, factor});
    score *= factor;
  }
  report({option, Scoring::kTotal, 0, score});
  return score;
}

// Returns the number of options. Those with a bit in `skipped` get 0.
int Stepper::ScoreOptions(NodeIndex choice, std::uint32_t skipped, Scores& scores) {
  int count = 0;
  for (NodeIndex option = FirstChild(choice); option < InfoOf(choice).end; option = InfoOf(option).end, ++count) {
    const float bonus = count == LastChoiceIn(MemoryOf(choice)) ? BodyOf(choice).inertia : 0;
    scores[count] = (skipped >> count & 1) != 0 ? 0 : ScoreOf(option, bonus);
  }
  return count;
}

int Stepper::Draw(const Scores& scores, int count) {
  float total = 0;
  for (int position = 0; position < count; ++position) total += scores[position];
  if (!(total > 0)) return kNoOption;
  float share = 0;
  if (tree_.drawRandom_.thunk != nullptr) {
    share = tree_.drawRandom_(owner_);
  } else {
    // A counter through MurmurHash3's finaliser, so that seeds 1, 2 and 3 give unrelated draws.
    std::uint32_t bits = state_.random_ += 0x9E3779B9U;
    bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    share = static_cast<float>(bits >> 8) / static_cast<float>(1 << 24);
  }
  int drawn = kNoOption;
  float left = share * total;
  for (int position = 0; position < count && left >= 0; ++position) {
    if (scores[position] > 0) drawn = position;
    left -= scores[position];
  }
  return drawn;
}

Result Stepper::Choose(NodeIndex at) {
  const bool isUtility = InfoOf(at).kind == NodeKind::UtilityChoice;
  const Cause cause = isUtility ? Cause::Score : Cause::Chance;
  std::uint32_t& memory = MemoryOf(at);
  for (Scores scores;;) {
    const int count = ScoreOptions(at, memory, scores);
    const int position = isUtility ? BestOf(scores, count) : Draw(scores, count);
    memory = WithChoice(memory, position);
    if (position == kNoOption) {
      reason_ = {cause, at, false};
      return Result::Failed;
    }
    const NodeIndex option = OptionAt(at, position);
    reason_ = {cause, option};
    if (isUtility) state_.slots_[BodyOf(at).slot] = state_.Stamp();
    if (const Result result = Start(option); result != Result::Failed) return result;
    NoteFailure(at);
  }
}

void Stepper::NoteFailure(NodeIndex choice) {
  std::uint32_t& memory = MemoryOf(choice);
  memory = WithChoice(memory | 1U << LastChoiceIn(memory), kNoOption);
}

// Nothing if the running option goes on. One that has failed comes back once it has stopped being better than that;
// otherwise it would abort that at every scoring.
std::optional<Result> Stepper::ChooseAgain(NodeIndex at) {
  std::uint32_t& scoredAt = state_.slots_[BodyOf(at).slot];
  if (!HasElapsed(at, scoredAt)) return std::nullopt;
  scoredAt = state_.Stamp();
  std::uint32_t& memory = MemoryOf(at);
  Scores scores;
  const int count = ScoreOptions(at, 0, scores);
  const float running = scores[LastChoiceIn(memory)];
  for (int position = 0; position < count; ++position) {
    if (scores[position] <= running) memory &= ~(1U << position);
    if (scores[position] <= running || (memory >> position & 1) != 0) scores[position] = 0;
  }
  const int position = BestOf(scores, count);
  if (position == kNoOption && running > 0) return std::nullopt;

  const NodeIndex option = position != kNoOption ? OptionAt(at, position) : at;
  reason_ = {Cause::Score, option, position != kNoOption};
  AbortInside(at);
  memory = WithChoice(memory, position);
  if (position == kNoOption) return Result::Failed;
  const Result result = Start(option);
  return result == Result::Running ? result : AfterChild(at, option, result);
}

}  // namespace butai::bt::detail
