#include "battle.hpp"

#include <array>
#include <butai/combat.hpp>

using namespace butai;

namespace bench {
namespace {

// The field is cut into squares. Each has a wall with a gate, some pillars, and a squad of each army.
constexpr int kSectorSide = 20;
constexpr int kSoldiersPerSector = 100;
constexpr std::array<const char*, 2> kArmies{"Red", "Blue"};
constexpr float kHalfHeight = 0.9f;

enum class Order { March, Charge, Fight, Fall };

struct Soldier : GameObject {
  Soldier(Handle<CellMap> ground, int side, Vec3 corner) : map(ground), army(side), sector(corner) {}

  void OnCreate() override;
  void OnEvent(const Event& event) override {
    if (const auto* noise = event.As<Noise>()) rally = *noise->about;
  }

  [[nodiscard]] bool IsDead() const { return GetComponent<Fighter>().IsDead(); }
  [[nodiscard]] bool SeesFoe() const { return Find(foe) != nullptr && GetComponent<Perception>().SeesTarget(); }
  // Each soldier looks along its own sword arm in every tick.
  [[nodiscard]] bool HasFoeInReach() const {
    constexpr float kReach = 1.4f;
    const auto hit = GetStage().Raycast(Position(), Position() + Forward() * kReach, {.ignore = *this});
    return hit && hit->object == foe;
  }

  void ChooseFoe() {
    constexpr int kTicksBetweenChoices = 30;
    if ((GetStage().TickCount() + Id()) % kTicksBetweenChoices != 0) return;
    const Soldier* nearest =
        GetStage().FindNearest<Soldier>(kArmies[1 - army], Position(), {.maxDistance = kSectorSide},
                                        [](const Soldier& other) { return !other.IsDead(); });
    foe = nearest != nullptr ? Handle<Soldier>(*nearest) : Handle<Soldier>();
    GetComponent<Perception>().target = foe;
  }

  Handle<CellMap> map;
  int army;
  Vec3 sector;
  Vec3 rally{};
  Handle<Soldier> foe;
};

const StateChart kOrders([](ChartBuilder<Soldier, Order>& chart) {
  chart.AnyState().When("killed", &Soldier::IsDead, Order::Fall);
  chart.Add(Order::March, "March").When("sees a foe", &Soldier::SeesFoe, Order::Charge).Execute([](Soldier& soldier) {
    soldier.ChooseFoe();
    soldier.GetComponent<Agent>().Navigate(soldier.rally);
  });
  chart.Add(Order::Charge, "Charge")
      .Unless("lost it", &Soldier::SeesFoe, Order::March)
      .When("in reach", &Soldier::HasFoeInReach, Order::Fight)
      .Execute([](Soldier& soldier) {
        soldier.ChooseFoe();
        soldier.GetComponent<Agent>().Navigate(soldier.foe);
      });
  chart.Add(Order::Fight, "Fight")
      .Enter([](Soldier& soldier) {
        soldier.GetComponent<Fighter>().Attack();
        MakeNoise(soldier, {.range = 3});
        ++soldier.GetStage().GetData<BattleCounts>().noises;
      })
      .After(0.5f, Order::Charge);
  chart.Add(Order::Fall, "Fall").Execute([](Soldier& soldier, StateMachine<Soldier, Order>& orders) {
    if (orders.TimeInState() < 0.5f) return;
    Stage& stage = soldier.GetStage();
    ++stage.GetData<BattleCounts>().deaths;
    stage.AddGameObject<Soldier>(soldier.map, soldier.army, soldier.sector);
    soldier.Destroy();
  });
});

// The red army starts on one side of the sector's wall, and the blue on the other.
void Soldier::OnCreate() {
  constexpr float kMiddle = kSectorSide / 2.0f;
  const float side = army == 0 ? -1 : 1;
  const float along = GetRandom().Float(0.5f, kSectorSide - 0.5f);
  const float away = GetRandom().Float(1.5f, kMiddle - 0.5f);
  SetPosition(sector + Vec3(along, kHalfHeight, kMiddle + side * away));
  rally = sector + Vec3(along, 0, kMiddle - side * away);
  AddTag(kArmies[army]);
  AddComponent(Collider::Capsule(0.35f, 2 * kHalfHeight));
  AddComponent(Agent{.map = map});
  AddComponent(Model{.color = army == 0 ? colors::kRed : colors::kBlue, .shape = Primitive::Capsule});
  AddComponent(Perception({}, {.sightRange = 12, .fieldOfView = Radians(240), .closeRange = 2}));
  AddComponent(Fighter({.rules = {.hp = 15}, .team = army + 1}));
  AddStateMachine(kOrders);
}

struct Gate : GameObject {
  void OnCreate() override { AddComponent(Collider::Box({4, 2, 1})); }
  void OnUpdate(float /*dt*/) override {
    constexpr int kTicksBetweenChanges = 240;
    if ((GetStage().TickCount() + std::int64_t{Id()} * 37) % kTicksBetweenChanges != 0) return;
    auto& collider = GetComponent<Collider>();
    collider.enabled = !collider.enabled;
    ++GetStage().GetData<BattleCounts>().gateChanges;
  }
};

void AddSector(Stage& stage, CellMap& map, Vec3 corner) {
  constexpr float kMiddle = kSectorSide / 2.0f;
  for (const float x : {6.0f, 14.0f})
    AddBox(stage, {.size = {4, 2, 1}, .position = corner + Vec3(x, 1, kMiddle + 0.5f)});
  for (const Vec2 pillar : {Vec2(3.5f, 4.5f), Vec2(15.5f, 16.5f)})
    AddBox(stage, {.size = {1, 2, 1}, .position = corner + FromGround(pillar, 1)});
  Gate& gate = stage.AddGameObject<Gate>();
  gate.SetPosition(corner + Vec3(kMiddle, 1, kMiddle + 0.5f));
  map.AddObstacle(gate);
  for (int i = 0; i < kSoldiersPerSector; ++i) stage.AddGameObject<Soldier>(map, i % 2, corner);
}

}  // namespace

void BuildBattle(Stage& stage, int soldiers) {
  const int sectors = soldiers / kSoldiersPerSector;
  int columns = 1;
  while ((columns + 1) * (columns + 1) <= sectors) ++columns;
  while (sectors % columns != 0) --columns;
  const int width = columns * kSectorSide;
  const int height = sectors / columns * kSectorSide;
  AddFloor(stage, Vec2(width, height) + 100.0f);
  const Vec3 origin = FromGround(Vec2(width, height) / -2.0f);
  auto& map = stage.AddGameObject<CellMap>(CellMapOptions{.origin = origin, .width = width, .height = height});
  for (int sector = 0; sector < sectors; ++sector) {
    const int row = sector / columns;
    AddSector(stage, map, origin + Vec3(sector % columns * kSectorSide, 0, row * kSectorSide));
  }
}

}  // namespace bench
