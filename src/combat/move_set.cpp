// Checks moves, and numbers their names.
#include <algorithm>
#include <cmath>

#include "butai/core/misuse.hpp"
#include "move_table.hpp"
#include "text/strings.hpp"

namespace butai {
namespace {

using combat::Interval;
using combat::Move;
using detail::MoveTable;
using detail::MoveTimes;

constexpr std::size_t kMaxMoves = 60;  // A chart holds 255 states, and a move takes four.
constexpr float kRounding = 1e-4f;     // Of a sum of times.

[[noreturn]] void Refuse(const Move& move, const std::string& why) {
  ReportMisuse("The move " + text::Quote(move.name) + " " + why + ".");
}

std::string Seconds(float seconds) {
  std::string text = std::to_string(seconds);
  text.erase(text.find_last_not_of('0') + 1);
  return (text.ends_with('.') ? text.substr(0, text.size() - 1) : text) + " s";
}

void CheckWindow(const Move& move, const std::string& what, Interval window, float end, const char* endName) {
  if (!(window.from >= 0 && window.to >= window.from)) {
    Refuse(move, "has " + what + " from " + Seconds(window.from) + " to " + Seconds(window.to) +
                     ". It must begin at 0 or later, and not end before it begins");
  }
  if ((std::isinf(window.to) ? window.from : window.to) > end + kRounding)
    Refuse(move, "has " + what + " that goes past the end of " + endName + ", at " + Seconds(end));
}

bool AreShares(Interval window) { return window.from >= 0 && window.from < window.to && window.to <= 1; }

void CheckTimes(const Move& move) {
  const MoveTimes times = MoveTimes::Of(move);
  const float end = times.EndOf(combat::Phase::Recovery);
  if (!(move.windUp >= 0 && move.active > 0 && move.recovery >= 0 && std::isfinite(end)))
    Refuse(move, "needs a finite active time above 0, and a windUp and a recovery of 0 or more");
  if (!(move.cooldown >= 0 && move.hitStop >= 0)) Refuse(move, "needs a cooldown and a hitStop of 0 or more");
  CheckWindow(move, "an invulnerable window", move.invulnerable, end, "the move");
  CheckWindow(move, "a parry window", move.parry, times.EndOf(combat::Phase::Active), "its active time");
  for (const combat::FollowUp& next : move.next) {
    if (next.window) CheckWindow(move, "a window for " + text::Quote(next.move), *next.window, end, "the move");
  }
  if ((move.stroke.from != 0 || move.stroke.to != 0) && !AreShares(move.stroke))
    Refuse(move, "has a stroke that is out of order. It is two rising shares of the clip, from 0 to 1");
}

void CheckEffects(const Move& move) {
  if (!(move.damage >= 0 && move.poiseDamage >= 0 && move.poise >= 0 && move.turnSpeed >= 0 &&
        std::isfinite(move.knockBack + move.launch + move.lunge)))
    Refuse(move,
           "needs a damage, a poiseDamage, a poise and a turnSpeed of 0 or more, and a finite knockBack, launch and "
           "lunge");
  if (!(move.walkShare >= 0 && move.walkShare <= 1))
    Refuse(move, "needs a walk from 0 to 1: it is a share of the fighter's speed");
  if ((move.lunge != 0 ? 1 : 0) + (move.rootMotion ? 1 : 0) + (move.walkShare > 0 ? 1 : 0) > 1)
    Refuse(move, "may have only one of lunge, rootMotion and walk");
  if (move.rootMotion && (move.clip.IsEmpty() || !move.layer.IsEmpty()))
    Refuse(move, "has rootMotion, so it needs a clip and no layer");
  if (!(move.guardArc >= 0 && move.guardArc <= 2 * kPi + kRounding))
    Refuse(move, "has a guardArc that is not from 0 to 2 pi. Write Radians(120) for 120 degrees");
  if (move.parry.to > move.parry.from && move.guardArc == 0) Refuse(move, "has a parry window, so it needs a guardArc");
  if (move.shot && !(move.shot->speed > 0 && move.shot->radius > 0 && move.shot->range > 0 &&
                     std::isfinite(move.shot->speed + move.shot->gravity) && IsFinite(move.shot->muzzle)))
    Refuse(move, "has a shot that needs a speed, a radius and a range above 0, and finite numbers");
  for (const combat::HitShape& shape : move.hits) {
    if (!(shape.radius > 0 && shape.targetRange >= 0 && std::isfinite(shape.radius + shape.fromAngle + shape.toAngle) &&
          IsFinite(shape.base + shape.tip + shape.shift + shape.axis) && shape.axis != Vec3(0)))
      Refuse(move, "has a hit shape that needs a radius above 0, an axis, and finite numbers");
    if (std::abs(shape.toAngle - shape.fromAngle) > 8 * kPi)
      Refuse(move, "has a hit shape that turns more than four times round. Write Radians(180) for 180 degrees");
    if (!AreShares(shape.during))
      Refuse(move, "has a hit shape whose `during` is out of order. It is two rising shares, from 0 to 1");
    if (!shape.joint.IsEmpty() && move.clip.IsEmpty()) Refuse(move, "has a hit shape on a joint, so it needs a clip");
  }
}

int Number(std::vector<std::string>& names, const std::string& name) {
  auto found = std::ranges::find(names, name);
  if (found == names.end()) found = names.insert(found, name);
  return static_cast<int>(found - names.begin());
}

void LinkFollowUps(MoveTable& table, std::size_t index) {
  const Move& move = table.moves[index];
  const float activeEnd = MoveTimes::Of(move).EndOf(combat::Phase::Active);
  for (const combat::FollowUp& next : move.next) {
    const auto found = std::ranges::find(table.moves, next.move, &Move::name);
    if (found == table.moves.end()) {
      std::vector<std::string> names;
      names.reserve(table.moves.size());
      for (const Move& other : table.moves) names.push_back(other.name);
      const std::string hint = text::DidYouMean(next.move, names);
      Refuse(move, "is followed by " + text::Quote(next.move) + ", which is no move" +
                       (hint.empty() ? "; there are " + text::QuoteList(names) : hint));
    }
    table.entries[index].next.push_back(
        {static_cast<int>(found - table.moves.begin()),
         next.window.value_or(Interval{activeEnd, std::numeric_limits<float>::infinity()})});
  }
}

std::unique_ptr<MoveTable> MakeTable(std::vector<Move> moves, combat::StanceClips clips) {
  if (moves.empty() || moves.size() > kMaxMoves) ReportMisuse("A MoveSet holds from 1 to 60 moves.");
  auto table = std::make_unique<MoveTable>();
  table->moves = std::move(moves);
  table->clips = std::move(clips);
  for (const Move& move : table->moves) {
    if (move.name.empty())
      ReportMisuse("Move number " + std::to_string(table->entries.size() + 1) + " of a MoveSet has no name.");
    if (std::ranges::count(table->moves, move.name, &Move::name) > 1) Refuse(move, "is in its MoveSet twice");
    if (std::ranges::count(std::array{"Default", "Jump", "Stagger", "Die"}, move.name) > 0)
      Refuse(move, "has the name of one of a fighter's own states. Choose another");
    CheckTimes(move);
    CheckEffects(move);
    const int name = Number(table->names, move.name);
    const bool hasJoint = std::ranges::any_of(move.hits, [](const auto& shape) { return !shape.joint.IsEmpty(); });
    table->entries.push_back(
        {name, move.input.empty() ? name : Number(table->names, move.input), {}, hasJoint || move.rootMotion});
    table->hasCooldowns = table->hasCooldowns || move.cooldown > 0;
  }
  for (std::size_t index = 0; index < table->moves.size(); ++index) LinkFollowUps(*table, index);
  return table;
}

}  // namespace

const MoveTable& MoveTable::BuiltIn() {
  // Never destroyed, so that fights still work in the destructors of other statics.
  static const MoveTable* const kTable = [] {
    const auto move = [](const char* name) { return Move{.name = name, .hitStop = 0, .walkShare = 1, .turnSpeed = 0}; };
    std::unique_ptr<MoveTable> table = MakeTable({move("Swing"), move("Poke")}, {});
    table->isBuiltIn = true;
    table->chart.emplace([](ChartBuilder<combat::Fight, int>& chart) { FightAccess::WriteBuiltInChart(chart); });
    return table.release();
  }();
  return *kTable;
}

int MoveTable::NameOf(std::string_view name) const {
  if (isBuiltIn) ReportMisuse("This Fighter has no move " + text::Quote(name) + ". Give it a MoveSet with `.moves`.");
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<int>(found - names.begin());
  const std::string hint = text::DidYouMean(name, names);
  ReportMisuse("This Fighter has no move or input " + text::Quote(name) +
               (hint.empty() ? "; it has " + text::QuoteList(names) : hint) + ".");
}

int MoveTable::FirstMoveFor(std::string_view name) const {
  const int number = NameOf(name);
  int move = 0;
  while (!Answers(move, number)) ++move;
  return move;
}

namespace combat {

MoveSet::MoveSet(std::vector<Move> moves, StanceClips clips) {
  std::unique_ptr<MoveTable> table = MakeTable(std::move(moves), std::move(clips));
  table->chart.emplace([&](ChartBuilder<Fight, int>& chart) { detail::FightAccess::WriteChart(*table, chart); });
  table_ = std::move(table);
}

MoveSet::~MoveSet() = default;

const MoveTable& MoveSet::Table() const {
  if (!table_) ReportMisuse("A MoveSet was used before it was made. Use a global one only from main on.");
  return *table_;
}

HitShape HitShape::Arc(float reach, float angle, float radius) {
  const float tip = std::max(reach - radius, 0.0f);
  return {.base = {0, 0, std::min(2 * radius, tip)},
          .tip = {0, 0, tip},
          .radius = radius,
          .fromAngle = -angle / 2,
          .toAngle = angle / 2};
}

HitShape HitShape::Thrust(float reach, float radius) {
  const float half = std::max(reach - radius, 0.0f) / 2;
  return {.tip = {0, 0, half}, .radius = radius, .shift = {0, 0, half}};
}

HitShape HitShape::OnJoint(AssetName joint, float length, float radius) {
  return {.tip = {0, std::max(length - radius, 0.0f), 0}, .radius = radius, .joint = joint};
}

HitShape HitShape::Area(float radius, float ahead) {
  return {.base = {0, 0, ahead}, .tip = {0, 0, ahead}, .radius = radius};
}

HitShape HitShape::AreaAtTarget(float radius, float range) { return {.radius = radius, .targetRange = range}; }

}  // namespace combat
}  // namespace butai
