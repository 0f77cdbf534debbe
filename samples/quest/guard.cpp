#include "guard.hpp"

#include <algorithm>

#include "effects.hpp"

namespace quest {
namespace {

constexpr float kMarchSpeed = 1.3f, kSearchSpeed = 2.9f, kChaseSpeed = 3.9f;
constexpr float kLongestBeat = 8;
constexpr PerceptionOptions kCalmSenses{
    .sightRange = 5.5f, .fieldOfView = Radians(70), .closeRange = 0.7f, .walls = kWallLayer};
constexpr PerceptionOptions kKeenSenses{
    .sightRange = 7.5f, .fieldOfView = Radians(110), .closeRange = 2.2f, .walls = kWallLayer};

constexpr Breed kGuardBreed{.model = "guard.glb",
                            .weapon = "guard-sword.glb",
                            .radius = 0.32f,
                            .height = 1.2f,
                            .mass = 5,
                            .team = 2,
                            .rules = {.hp = 4,
                                      .damage = 2,
                                      .swordLength = 1.1f,
                                      .windUp = 0.55f,
                                      .cooldown = 0.7f,
                                      .swingTime = 0.2f,
                                      .staggerTime = 0.25f,
                                      .armLength = 0.9f}};

}  // namespace

const StateChart<Guard, Guard::Mind>& Guard::Chart() {
  static const StateChart kMind([](ChartBuilder<Guard, Mind>& chart) {
    using enum Mind;
    // The agent's status is that of the tick before, so each walk gets a moment to begin.
    const auto hasStopped = [](Guard& g, StateMachine<Guard, Mind>& m) {
      return m.TimeInState() > 0.1f && !g.IsOnItsWay();
    };
    chart.AnyState().When("no hp", &Guard::IsDead, Dead);

    chart.Add(Patrol, "Patrol")
        .Enter(&Guard::BeginPatrol)
        .When("sees the hero", &Guard::SeesHero, Alert)
        .On<Noise>(Search);
    chart.Add(Wait, "Wait").In(Patrol).After(1.5f, Walk);
    chart.Add(Walk, "Walk")
        .In(Patrol)
        .Execute([](Guard& g) { g.WalkTo(g.isOutward_ ? g.farEnd_ : g.spot, kMarchSpeed); })
        .Exit([](Guard& g) { g.isOutward_ = !g.isOutward_; })
        .When("end of the beat", hasStopped, Wait);

    chart.Add(Alert, "Alert")
        .Enter([](Guard& g) { g.GetComponent<Perception>().options = kKeenSenses; })
        .Execute(&Guard::NoteClue);
    chart.Add(Call, "Call")
        .In(Alert)
        .Enter(&Guard::CallNeighbours)
        .Execute([](Guard& g) { FaceToward(g, g.clue_); })
        .After(0.45f, Chase);
    chart.Add(Chase, "Chase")
        .In(Alert)
        .Execute([](Guard& g) { g.Hunt(kChaseSpeed); })
        .Unless("lost sight", &Guard::SeesHero, Follow);

    chart.Add(Search, "Search").Execute(&Guard::NoteClue);
    chart.Add(Listen, "Listen")
        .In(Search)
        .Enter([](Guard& g) { Audio(g).PlayAt("wonder.wav", g.Position()); })
        .Execute([](Guard& g) { FaceToward(g, g.clue_, 5); })
        .When("sees the hero", &Guard::SeesHero, Alert)
        .After(0.5f, Follow);
    chart.Add(Follow, "Follow")
        .In(Search)
        .Execute([](Guard& g) { g.WalkTo(g.clue_, kSearchSpeed); })
        .When(
            "sees the hero again", [](Guard& g) { return g.SeesHero() && g.GetStage().Time() < g.quietUntil_; }, Chase)
        .When("sees the hero", &Guard::SeesHero, Alert)
        .When("the trail ends", hasStopped, LookRound);
    chart.Add(LookRound, "LookRound")
        .In(Search)
        .Execute([](Guard& g, float dt) { g.SetRotation(Yaw(HeadingOf(g.Forward()) + 1.7f * dt)); })
        .When("sees the hero", &Guard::SeesHero, Alert)
        .On<Noise>(Follow)
        .After(3.2f, GoBack);

    chart.Add(GoBack, "GoBack")
        .Enter([](Guard& g) { g.GetComponent<Perception>().options = kCalmSenses; })
        .Execute([](Guard& g) { g.WalkTo(g.spot, 2); })
        .When("sees the hero", &Guard::SeesHero, Alert)
        .When("back, or shut out", hasStopped, Patrol)
        .On<Noise>(Search);
    chart.Add(Dead, "Dead").Enter([](Guard& g) { g.GetComponent<Perception>().enabled = false; });
  });
  return kMind;
}

void Guard::OnCreate() {
  Embody(kGuardBreed, heading_);
  GetComponent<Body>().turnSpeed = 7;
  // Its beat ends a cell short of whatever is ahead.
  float beat = 0;
  while (beat < kLongestBeat + 1 && Map().Cost(Map().CellAt(spot + Forward() * (beat + 1))) != nav::kWall) ++beat;
  farEnd_ = spot + Forward() * std::max(beat - 1, 0.0f);
  AddComponent(Perception(Prey(), kCalmSenses));
  AddStateMachine(Chart());
  Arm(kGuardBreed);
}

void Guard::BeginPatrol() {
  isOutward_ = true;
  GetComponent<Perception>().Forget();
}

void Guard::NoteClue() {
  if (const std::optional<Clue> clue = GetComponent<Perception>().LastKnown()) clue_ = clue->position;
}

void Guard::CallNeighbours() {
  NoteClue();
  quietUntil_ = GetStage().Time() + 8;
  MakeNoise(*this, {.range = 12, .about = clue_});
  Audio(*this).PlayAt("alert.wav", Position());
}

void Guard::OnEvent(const Event& event) {
  Foe::OnEvent(event);
  if (event.As<combat::Blow>() == nullptr || IsDead()) return;
  if (IsIn(Mind::Patrol) && event.Sender() == Handle<>(Prey())) {
    // An ambush: the blow itself takes the last point.
    Fight().health.Hurt(Fight().health.Hp() - 1);
    ++GetStage().GetData<Progress>().ambushes;
    Stars(GetStage(), Position());
  } else {
    GetComponent<Perception>().options = kKeenSenses;
  }
}

// A blow doesn't stop a guard that has begun to attack, so the hero must dodge.
void Guard::OnStance(combat::Stance stance) {
  Foe::OnStance(stance);
  const bool isAttacking = stance == combat::Stance::WindUp || stance == combat::Stance::Swing;
  Fight().options.staggerTime = isAttacking ? 0 : kGuardBreed.rules.staggerTime;
}

void Guard::Act(Animator& animator) {
  if (IsIn(Mind::LookRound)) return animator.Play("Look");
  if (IsIn(Mind::Call)) return animator.Play("Cheer");
  Foe::Act(animator);
}

void Guard::OnDraw(DrawList& list) const {
  Foe::OnDraw(list);
  const Vec3 center = DrawnTransform().position;
  if (IsDead() || !IsNearView(list, center, 6)) return;
  const bool isAlert = IsIn(Mind::Alert), isSearching = IsIn(Mind::Search);
  const Color color = isAlert ? colors::kRed : isSearching ? colors::kOrange : colors::kYellow;
  if (!isAlert) DrawSight(list, center, GetComponent<Perception>().SightOutline(28), color);
  if (isAlert || isSearching) list.AddLabel(center + kUp * 1.5f, isAlert ? "!" : "?", {.color = color, .size = 40});
  if (Fight().health.Hp() < Fight().health.FullHp()) {
    combat::DrawHpBar(list, center, Fight().health, {.color = colors::kRed, .size = {0.7f, 0.11f}, .height = 1.05f});
  }
}

}  // namespace quest
