// The least game that exercises the window and the inspector. It prints a line a tick: tick, x, z, taps, state.
#include <cstdio>
#include <optional>

#include "butai/fsm.hpp"
#include "inspector/markers.hpp"
#include "inspector/subject.hpp"
#include "window/play.hpp"

namespace {

using namespace butai;
using namespace butai::inspector;

constexpr float kTick = 1.0f / 60;

struct World {
  [[nodiscard]] bool Near() const { return player.z > 1; }

  Vec3 player{0, 0.25f, 0}, enemy{0, 0.5f, 4};
  int taps = 0;
  bool held = false;
};

enum class Mind { Patrol, Wait, Look, Alert };

const StateChart kMind([](ChartBuilder<World, Mind>& chart) {
  chart.Add(Mind::Patrol, "Patrol").When("player came in", &World::Near, Mind::Alert);
  chart.Add(Mind::Wait, "Wait").In(Mind::Patrol).After(0.5f, Mind::Look);
  chart.Add(Mind::Look, "Look").In(Mind::Patrol).After(0.25f, Mind::Wait);
  chart.Add(Mind::Alert, "Alert").Unless("player left", &World::Near, Mind::Patrol);
});

class TestGame : public window::Game, public Subject, public fsm::Observer {
 public:
  TestGame() { Now().mind.Start(Now().world, this); }

  void Step(const window::Controls& controls) override {
    moments_.resize(present_ + 1);
    std::erase_if(changes_, [&](const TimedChange& change) { return change.tick > present_; });
    moments_.push_back(moments_[present_++]);
    World& world = Now().world;
    world.player += Vec3{-controls.move.x, 0, controls.move.y} * (3 * kTick);
    world.taps += controls.a && !world.held;
    world.held = controls.a;
    Now().mind.Update(world, kTick, this);
    std::printf("%d %f %f %d %s\n", present_, world.player.x, world.player.z, world.taps,
                std::string(Now().mind.Path()).c_str());
    std::fflush(stdout);
  }
  [[nodiscard]] bool IsOver() const override { return false; }
  [[nodiscard]] double TickSeconds() const override { return kTick; }
  void Draw(DrawList& list, float /*blend*/) override {
    const World& world = Now().world;
    list.camera = {{0, 4, -4}, world.enemy};
    list.AddShape(Primitive::Box, {0, -0.5f, 0}, kNoRotation, {30, 1, 30}, {colors::kGrass, Texture::Checker});
    list.AddShape(Primitive::Sphere, world.player, kNoRotation, Vec3(0.5f), {.color = colors::kBlue, .eyes = true});
    list.AddShape(Primitive::Sphere, world.enemy, Yaw(kPi), Vec3(1), {.color = colors::kRed, .eyes = true});
  }
  Subject* FindSubject() override { return this; }

  void ListObjects(std::vector<ObjectSummary>& objects) override {
    objects.push_back({1, "Floor", "", collision::Shape::Box({0, -0.5f, 0}, {30, 1, 30})});
    objects.push_back({2, "Player", "", collision::Shape::Sphere(Now().world.player, 0.25f)});
    objects.push_back({3, "Enemy", Now().mind.Path(), collision::Shape::Sphere(Now().world.enemy, 0.5f)});
  }
  ObjectDetails Describe(ObjectId id) override {
    ObjectDetails details{
        .sections = {{"Fields ## %s", {{"taps", std::to_string(Now().world.taps)}, {"名前", "%n敵"}}}}};
    if (id != 3) return details;
    details.machines = {{&Now().mind, changes_}};
    std::erase_if(details.machines[0].changes, [&](const TimedChange& change) { return change.tick > present_; });
    details.trouble = "Stuck: this enemy has no legs.";
    return details;
  }
  void DrawOverlay(Overlay /*overlay*/, const ObjectSummary* /*only*/, DrawList& list) override {
    AddArrow(list, Now().world.enemy, Now().world.player, colors::kWhite);
  }
  std::vector<PhaseTime> PhaseTimes() override { return {{"First", 0.25}, {"Second", 0.75}}; }
  Timeline GetTimeline() override { return {0, present_, std::ssize(moments_) - 1, kTick}; }
  void Seek(std::int64_t tick) override { present_ = static_cast<int>(tick); }

  void OnChange(const fsm::Machine& /*machine*/, const fsm::Change& change) override {
    changes_.push_back({present_, change});
  }

 private:
  struct Moment {
    World world;
    StateMachine<World, Mind> mind{kMind};
  };

  Moment& Now() { return moments_[present_]; }

  std::vector<Moment> moments_ = std::vector<Moment>(1);
  std::vector<TimedChange> changes_;
  int present_ = 0;
};

}  // namespace

int main() {
  try {
    TestGame game;
    window::PlayInWindow(game, {.title = "Test game", .help = "Space: tap"});
  } catch (const window::WindowError& error) {
    std::puts(error.what());
    return 2;
  }
}
