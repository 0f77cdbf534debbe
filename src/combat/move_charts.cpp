// When a move begins, goes on to its next phase, and ends.
#include <algorithm>

#include "death.hpp"
#include "move_table.hpp"

namespace butai::detail {
namespace {

using combat::Phase;

constexpr float kBufferSeconds = 0.3f;
constexpr int kStatesOfMove = 4;
// Those of the built-in chart.
constexpr int kWindUp = kFirstMoveState;
constexpr int kSwing = kFirstMoveState + 1;
constexpr int kPoke = kFirstMoveState + 2;

int StateOf(int move) { return kFirstMoveState + kStatesOfMove * move; }
int StateOf(int move, Phase phase) { return StateOf(move) + 1 + static_cast<int>(phase); }

const std::string& LabelOf(const combat::Move& move) { return move.input.empty() ? move.name : move.input; }

}  // namespace

const combat::Move* FightAccess::MoveOf(const Fight& fight) {
  return fight.move_.index != Fight::kNoMove ? &fight.table_->moves[fight.move_.index] : nullptr;
}

MoveTimes FightAccess::TimesOf(const Fight& fight) {
  if (!fight.table_->isBuiltIn) return MoveTimes::Of(*MoveOf(fight));
  // The game may change the options at any time, so each built-in state starts its clock at 0.
  const combat::FightOptions& options = fight.options;
  return {fight.move_.phase == Phase::WindUp ? options.windUp : 0,
          fight.move_.index == MoveTable::kSwing ? options.swingTime : options.pokeTime, 0};
}

combat::Interval FightAccess::ActivePartOf(const Fight& fight) {
  const MoveTimes times = TimesOf(fight);
  return {times.ProgressAt(fight.move_.previousTime), times.ProgressAt(fight.move_.time)};
}

void FightAccess::Request(Fight& fight, int name) { fight.request_ = {name, kBufferSeconds}; }

bool FightAccess::MayBegin(const Fight& fight, int move) {
  const combat::StartsWhen starts = fight.table_->moves[move].starts;
  return (starts == combat::StartsWhen::Anywhere || (starts == combat::StartsWhen::OnGround) == fight.grounded_) &&
         (fight.cooldowns_.empty() || fight.cooldowns_[move] <= fight.dt_ / 2);
}

bool FightAccess::IsInWindow(const Fight& fight, combat::Interval window) {
  return fight.move_.time >= window.from && fight.move_.previousTime <= window.to;
}

bool FightAccess::CanStart(const Fight& fight, int move) {
  if (!fight.HasControl() || fight.health.IsDead() || !MayBegin(fight, move)) return false;
  const auto isOpen = [&](const MoveTable::Link& link) { return link.move == move && IsInWindow(fight, link.window); };
  return fight.move_.index == Fight::kNoMove ||
         std::ranges::any_of(fight.table_->entries[fight.move_.index].next, isOpen);
}

void FightAccess::Reset(Fight& fight, fsm::Observer* observer) {
  fight.request_ = {};
  fight.held_ = Fight::kNoMove;
  fight.wantsAttack_ = false;
  if (fight.move_.index == Fight::kNoMove && (fight.machine_.Current() != kDie || fight.health.IsDead())) return;
  fight.machine_.ChangeState(kDefault);
  fight.machine_.Update(fight, 0, observer);
}

bool FightAccess::IsWanted(const Fight& fight, int move) {
  return (fight.held_ == move || fight.table_->Answers(move, fight.request_.name)) && MayBegin(fight, move);
}

bool FightAccess::IsPhaseOver(const Fight& fight) {
  const bool isHeld = fight.move_.phase == Phase::Active && fight.held_ == fight.move_.index;
  return !isHeld && fight.move_.time >= TimesOf(fight).EndOf(fight.move_.phase);
}

void FightAccess::Begin(Fight& fight, int move) {
  const bool hits = fight.table_->isBuiltIn || !fight.table_->moves[move].hits.empty();
  fight.move_ = {.index = move, .hits = hits, .hasBegun = true};
  fight.struck_.clear();
  if (fight.table_->Answers(move, fight.request_.name)) fight.request_ = {};
}

void FightAccess::BeginPhase(Fight& fight, Phase phase) {
  fight.move_.phase = phase;
  fight.move_.hasNewPhase = true;
}

void FightAccess::End(Fight& fight) {
  if (!fight.cooldowns_.empty()) fight.cooldowns_[fight.move_.index] = MoveOf(fight)->cooldown;
  fight.move_ = {};
}

// A phase lasts the nearest whole number of ticks, and at least one. Its last tick covers all that is left of it, so a
// blade sweeps its whole arc at any tick rate.
void FightAccess::AdvanceMove(Fight& fight, float dt) {
  Fight::MoveProgress& move = fight.move_;
  const float end = TimesOf(fight).EndOf(move.phase);
  move.previousTime = move.time;
  move.time = move.time + 1.5f * dt >= end ? end : move.time + dt;
}

void FightAccess::AgeRequest(Fight& fight, float dt) {
  Fight::Request& request = fight.request_;
  if (request.name == Fight::kNoMove) return;
  const auto isAwaited = [&](const MoveTable::Link& link) {
    return fight.table_->Answers(link.move, request.name) && fight.move_.previousTime < link.window.from;
  };
  const bool waits = fight.move_.index != Fight::kNoMove && fight.move_.phase != Phase::WindUp &&
                     std::ranges::any_of(fight.table_->entries[fight.move_.index].next, isAwaited);
  if (!waits) request.secondsLeft -= dt;
  if (request.secondsLeft <= 0) request = {};
}

void FightAccess::WriteInterruptions(ChartBuilder<Fight, int>& chart) {
  chart.AnyState().When("no hp", [](Fight& f) { return f.health.IsDead(); }, kDie).On<combat::Blow>(kStagger);
  chart.Add(kStagger, "Stagger").After("recovered", [](Fight& f) { return f.options.staggerTime; }, kDefault);
  chart.Add(kDie, "Die")
      .Execute([](Fight& f, float dt) {
        if (!f.health.IsDead() || f.machine_.TimeInState() + dt / 2 < combat::kFallTime + f.options.lieTime) return;
        f.health.Restore();
        f.orders_.returnToStart = true;
      })
      .After("risen", [](Fight& f) { return f.DeathTime(); }, kDefault);
}

void FightAccess::WriteBuiltInChart(ChartBuilder<Fight, int>& chart) {
  const auto pokes = [](Fight& f) { return f.wantsAttack_ && !f.grounded_; };
  static constexpr auto kSwings = [](Fight& f) {
    return f.wantsAttack_ && f.grounded_ && f.cooldownLeft_ <= f.dt_ / 2;
  };
  const auto begin = [](int move, Phase phase) {
    return [=](Fight& f) {
      Begin(f, move);
      BeginPhase(f, phase);
    };
  };
  chart.Add(kDefault, "Default")
      .When("attack in the air", pokes, kPoke)
      .When(
          "attack with a warning", [](Fight& f) { return kSwings(f) && f.options.windUp > 0; }, kWindUp)
      .When("attack", kSwings, kSwing)
      .When("jump", [](Fight& f) { return f.wantsJump_ && f.grounded_; }, kJump);
  chart.Add(kJump, "Jump")
      .Enter([](Fight& f) { f.orders_.jump = true; })
      .When("attack in the air", pokes, kPoke)
      .When(
          "landed and attacks", [](Fight& f) { return kSwings(f) && f.options.windUp <= 0; }, kSwing)
      .When("landed", [](Fight& f) { return f.grounded_; }, kDefault);
  chart.Add(kWindUp, "WindUp")
      .Enter(begin(MoveTable::kSwing, Phase::WindUp))
      .Exit(&End)
      .When("wound up", &IsPhaseOver, kSwing);
  chart.Add(kSwing, "Swing")
      .Enter(begin(MoveTable::kSwing, Phase::Active))
      .Exit(&End)
      .Exit([](Fight& f) { f.cooldownLeft_ = f.options.cooldown; })
      .When("swung", &IsPhaseOver, kDefault);
  chart.Add(kPoke, "Poke")
      .Enter(begin(MoveTable::kPoke, Phase::Active))
      .Exit(&End)
      .When("poked", &IsPhaseOver, kDefault);
  WriteInterruptions(chart);
}

void FightAccess::WriteMove(const MoveTable& table, int index, ChartBuilder<Fight, int>& chart) {
  const combat::Move& move = table.moves[index];
  const auto whole = chart.Add(StateOf(index), move.name).Enter([index](Fight& f) { Begin(f, index); }).Exit(&End);
  for (const MoveTable::Link link : table.entries[index].next) {
    const auto follows = [link](Fight& f) {
      return IsInWindow(f, link.window) && IsWanted(f, link.move) &&
             (link.move != f.move_.index || f.held_ != link.move);
    };
    whole.When(LabelOf(table.moves[link.move]), follows, StateOf(link.move));
  }
  const auto addPhase = [&](Phase phase, const char* name, const char* ending, int next) {
    chart.Add(StateOf(index, phase), name)
        .In(StateOf(index))
        .Enter([phase](Fight& f) { BeginPhase(f, phase); })
        .When(ending, &IsPhaseOver, next);
  };
  if (move.windUp > 0) addPhase(Phase::WindUp, "WindUp", "wound up", StateOf(index, Phase::Active));
  addPhase(Phase::Active, "Active", move.isHeld ? "let go" : "done",
           move.recovery > 0 ? StateOf(index, Phase::Recovery) : kDefault);
  if (move.recovery > 0) addPhase(Phase::Recovery, "Recovery", "recovered", kDefault);
}

void FightAccess::WriteChart(const MoveTable& table, ChartBuilder<Fight, int>& chart) {
  const auto standing = chart.Add(kDefault, "Default");
  const auto jumping = chart.Add(kJump, "Jump").Enter([](Fight& f) { f.orders_.jump = true; });
  for (int index = 0; index < std::ssize(table.moves); ++index) {
    const combat::Move& move = table.moves[index];
    const auto isWanted = [index](Fight& f) { return IsWanted(f, index); };
    standing.When(LabelOf(move), isWanted, StateOf(index));
    if (move.starts != combat::StartsWhen::OnGround) jumping.When(LabelOf(move), isWanted, StateOf(index));
    WriteMove(table, index, chart);
  }
  standing.When("jump", [](Fight& f) { return f.wantsJump_ && f.grounded_; }, kJump);
  jumping.When("landed", [](Fight& f) { return f.grounded_; }, kDefault);
  WriteInterruptions(chart);
}

}  // namespace butai::detail
