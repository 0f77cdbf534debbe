// A game in which faults can be planted: a title menu, and a maze 45 m across with a key, a door and a last room.
#include <butai/bt.hpp>
#include <butai/butai.hpp>
#include <butai/playtest.hpp>
#include <cstdio>
#include <cstdlib>
#include <set>

using namespace butai;

namespace {

// Set by flags, before any scene is built.
std::set<std::string, std::less<>> planted;
std::string controlScheme = "control";
bool hasMap = true;

bool Has(std::string_view fault) { return planted.contains(fault); }

constexpr float kCell = 3;
// H hero, K key, D door, C chest, 1 to 3 plates, P potions, G gap, F guard, S sleeper, c crate, T trapdoor, L lever,
// W well, O pit.
constexpr std::array<std::string_view, 15> kMaze{
    // clang-format off
    "###############",
    "#H....#...P...#",
    "#.###.#.#####.#",
    "#.#1..#.#..K#.#",
    "#.#.###.#.###.#",
    "#.#.....#.....#",
    "#.#####.#####.#",
    "#...2.#.....F.#",
    "###.#.#######.#",
    "#L..#3#...T...#",
    "#.###.#.#####D#",
    "#.#W..#.#S#...#",
    "#.#.###.#c###.#",
    "#P..O.......#C#",
    "#######G#######",
    // clang-format on
};

Vec3 PlaceOf(char letter, float height) {
  for (std::size_t row = 0; row < kMaze.size(); ++row) {
    if (const std::size_t column = kMaze[row].find(letter); column != std::string_view::npos)
      return (Vec3(column, 0, row) + Vec3(0.5f, 0, 0.5f)) * kCell + kUp * height;
  }
  throw std::logic_error("the maze has no such letter");
}

constexpr InputAction kFire{"Fire", {Button::X, Key::J}};

struct Hero : GameObject {
  static constexpr int kMaxHp = 4;
  int hp = 3;
  int arrows = 6;
  int plates = 0;
  float spread = 1;
  float luck = 0;
  bool hasKey = false;

  void OnCreate() override {
    SetPosition(PlaceOf('H', 0.4f));
    AddComponent(Collider::Sphere(0.4f));
    AddComponent(Model{.color = colors::kBlue, .eyes = true});
    if (controlScheme == "control") {
      AddComponent(PlayerControl({.jumpSpeed = 3}));
    } else {
      AddComponent(Body{});
    }
  }
  void OnUpdate(float /*dt*/) override {
    const Input& input = GetInput();
    const auto axis = [&](Key less, Key more) { return int{input.keys.IsHeld(more)} - int{input.keys.IsHeld(less)}; };
    const Vec2 stick = controlScheme == "keys" ? Vec2(axis(Key::A, Key::D), axis(Key::S, Key::W)) : input.move;
    if (controlScheme != "control") {
      Vec3& velocity = GetComponent<Body>().velocity;
      velocity = {stick.y * 6, velocity.y, stick.x * 6};
    }
    if (Actions(*this).WasPressed(kFire) && arrows > 0) --arrows;
    spread = 6 / static_cast<float>(Has("not_finite") ? arrows : arrows + 1);
    playtest::Check(*this, hp <= kMaxHp, "hp is at most <kMaxHp> & no more");
  }
  void Describe(Fields& fields) const override {
    fields.Add("hp", hp);
    fields.Add("arrows", arrows);
    fields.Add("plates", plates);
    fields.Add("spread", spread);
    fields.Add("luck", luck);
    if (Has("describe") && arrows == 5) throw std::runtime_error("no words for it");
    fields.Add("hasKey", hasKey);
  }
};

Hero& HeroOf(const StageMember& member) { return member.GetStage().GetShared<Hero>("Hero"); }

// It acts as the hero steps on it.
struct Spot : GameObject {
  using Effect = void (*)(Spot& spot, Hero& hero);

  Spot(const char* name, Vec3 place, Effect onEnter) : name_(name), place_(place), onEnter_(onEnter) {}
  void OnCreate() override {
    SetName(name_);
    SetPosition(place_);
    AddComponent(Collider::Sphere(0.4f).AsTrigger());
    AddComponent(Model{.color = colors::kYellow});
  }
  void OnCollisionEnter(const Contact& contact) override {
    if (Hero* hero = contact.other.As<Hero>()) onEnter_(*this, *hero);
  }

 private:
  const char* name_;
  Vec3 place_;
  Effect onEnter_;
};

int Recurse(int depth) {
  volatile int kept = depth;
  return kept < 0 ? 0 : Recurse(kept + 1) + kept;
}

template <int Number>
void StepOnPlate(Spot& /*plate*/, Hero& hero) {
  hero.plates = hero.plates == Number - 1 || hero.plates == Number ? Number : Number == 1 ? 1 : 0;
  if (hero.plates < 3) return;
  // Not a null pointer, which a sanitizer would report in its own way.
  volatile std::uintptr_t address = 8;
  if (Has("crash")) *reinterpret_cast<volatile int*>(address) = 1;  // NOLINT(performance-no-int-to-ptr)
  if (Has("overflow")) hero.hp = Recurse(0);
  if (Has("abort")) std::abort();
  if (Has("exit")) std::exit(0);
}

void DrinkPotion(Spot& potion, Hero& hero) {
  hero.hp = Has("check") ? hero.hp + 1 : std::min(hero.hp + 1, Hero::kMaxHp);
  potion.Destroy();
}

void PullLever(Spot& /*lever*/, Hero& hero) {
  static int pulls = 0;
  hero.luck = Has("diverged") ? 1 + static_cast<float>(++pulls % 97) / 100 : 1;
}

void LookIntoWell(Spot& /*well*/, Hero& /*hero*/) {
  for (volatile bool waits = Has("hang"); waits;) {
  }
}

void OpenTrapdoor(Spot& trapdoor, Hero& hero) {
  if (!Has("in_wall")) return;
  hero.GetComponent<Body>().enabled = false;
  hero.Teleport(trapdoor.Position() + Vec3(0, 0, kCell));
}

// E opens it, but only from close by.
struct Chest : GameObject {
  bool isOpen = false;

  void OnUpdate(float /*dt*/) override {
    const Hero& hero = HeroOf(*this);
    if (Distance(hero.Position(), Position()) > 1.5f || !GetInput().keys.WasPressed(Key::E)) return;
    isOpen = !Has("exception") || std::vector<int>().at(3) > 0;
  }
  void OnDraw(DrawList& /*list*/) const override {
    if (isOpen && Has("draw")) throw std::runtime_error("no picture of the <b>treasure</b>");
  }
  void Describe(Fields& fields) const override { fields.Add("isOpen", isOpen); }
};

enum class Mind { Watch, Alert, Asleep, Walk, Unused };

struct Guard : GameObject {
  [[nodiscard]] float Range() const { return Distance(Position(), HeroOf(*this).Position()); }
};

const StateChart kGuardMind([](ChartBuilder<Guard, Mind>& chart) {
  chart.Add(Mind::Watch, "Watch").When("is near", [](const Guard& g) { return g.Range() < 3; }, Mind::Alert);
  chart.Add(Mind::Alert, "Alert")
      .When("is far", [](const Guard& g) { return g.Range() > (Has("flapping") ? 2.0f : 5.0f); }, Mind::Watch);
  chart.Add(Mind::Unused, "Dance");
});

// The key wakes it.
struct Sleeper : GameObject {};

const StateChart kSleeperMind([](ChartBuilder<Sleeper, Mind>& chart) {
  chart.Add(Mind::Asleep, "Asleep").When("key taken", [](const Sleeper& s) { return HeroOf(s).hasKey; }, Mind::Walk);
  chart.Add(Mind::Walk, "Walk").Execute([](Sleeper& s) {
    s.GetComponent<Agent>().Navigate(PlaceOf('c', 0) + Vec3(1, 0, kCell + 1));
  });
});

constexpr Layers kUnbaked = 2;

void AddWallsAndFloor(Stage& stage) {
  for (std::size_t row = 0; row < kMaze.size(); ++row) {
    for (std::size_t column = 0; column < kMaze.size(); ++column) {
      const char letter = kMaze[row][column];
      const Vec3 center = (Vec3(column, 0, row) + Vec3(0.5f, 0, 0.5f)) * kCell;
      if (letter == '#' || (letter == 'G' && !Has("fell")))
        AddBox(stage, {.size = {kCell, 2, kCell}, .position = center + kUp});
    }
  }
  // In four parts, round the pit.
  const float side = kCell * kMaze.size();
  const Vec3 pit = PlaceOf('O', 0);
  const auto addFloor = [&](Vec2 low, Vec2 high) {
    AddBox(stage, {.size = FromGround(high - low, 1),
                   .position = FromGround((low + high) / 2.0f, -0.5f),
                   .color = colors::kGrass,
                   .texture = Texture::Grass})
        .SetName("Floor");
  };
  addFloor({0, 0}, {side, pit.z - 1.5f});
  addFloor({0, pit.z - 0.3f}, {side, side});
  addFloor({0, pit.z - 1.5f}, {pit.x - 1, pit.z - 0.3f});
  addFloor({pit.x + 1, pit.z - 1.5f}, {side, pit.z - 0.3f});
  if (!Has("pit")) playtest::Allow(stage, playtest::Fault::Fell, collision::Shape::Box(pit, {3, 1, 3}));
}

void AddSpots(Stage& stage) {
  stage.AddGameObject<Spot>("Key", PlaceOf('K', 0.4f), [](Spot& key, Hero& hero) {
    hero.hasKey = true;
    key.Destroy();
  });
  stage.AddGameObject<Spot>("Lock", PlaceOf('D', 0.4f) - Vec3(0, 0, 2), [](Spot& lock, Hero& hero) {
    if (hero.hasKey) lock.GetStage().GetShared("Door").GetComponent<Collider>().enabled = false;
  });
  stage.AddGameObject<Spot>("Plate", PlaceOf('1', 0.4f), StepOnPlate<1>);
  stage.AddGameObject<Spot>("Plate", PlaceOf('2', 0.4f), StepOnPlate<2>);
  stage.AddGameObject<Spot>("Plate", PlaceOf('3', 0.4f), StepOnPlate<3>);
  for (const Vec3 place : {PlaceOf('P', 0.4f), Vec3(4.5f, 0.4f, 40.5f)})
    stage.AddGameObject<Spot>("Potion", place, DrinkPotion);
  const Vec3 aside(0.9f, 0, 0.9f);
  stage.AddGameObject<Spot>("Lever", PlaceOf('L', 0.4f) - aside, PullLever);
  stage.AddGameObject<Spot>("Well", PlaceOf('W', 0.4f) - aside, LookIntoWell);
  stage.AddGameObject<Spot>("Trapdoor", PlaceOf('T', 0.4f) + aside, OpenTrapdoor);
}

void BuildMaze(Stage& stage) {
  AddWallsAndFloor(stage);
  FixedBox& door = AddBox(stage, {.size = {kCell, 2, kCell}, .position = PlaceOf('D', 1), .color = colors::kRed});
  door.SetName("Door");
  stage.SetShared("Door", door);
  Hero& hero = stage.AddGameObject<Hero>();
  stage.SetShared("Hero", hero);
  stage.AddGameObject<OrbitCamera>(hero, OrbitOptions{.arm = 14, .yaw = kPi, .elevation = Radians(65)});
  AddSpots(stage);
  auto& chest = stage.AddGameObject<Chest>();
  chest.SetPosition(PlaceOf('C', 0.4f));
  chest.AddComponent(Model{.color = colors::kBrown, .shape = Primitive::Box});
  auto& guard = stage.AddGameObject<Guard>();
  guard.SetPosition(PlaceOf('F', 0.4f));
  guard.AddComponent(Model{.color = colors::kRed, .eyes = true});
  guard.AddStateMachine(kGuardMind);
  ui::AddPauseButton(stage, [](Stage& on) {
    auto& menu = on.AddGameObject<ui::Menu>(ui::MenuOptions{.pauses = true});
    menu.AddBack("Resume");
    menu.Add("Title", [](Stage& again) { again.ChangeScene("title"); });
  });
  if (!hasMap) return;

  auto& map = stage.AddGameObject<CellMap>(CellMapOptions{.width = 45, .height = 45, .layers = kDefaultLayer});
  map.AddObstacle(door);
  if (Has("stuck"))
    AddBox(stage, {.size = {kCell, 2, 1}, .position = PlaceOf('c', 1)}).GetComponent<Collider>().layer = kUnbaked;
  auto& sleeper = stage.AddGameObject<Sleeper>();
  sleeper.SetPosition(PlaceOf('S', 0.3f));
  sleeper.AddComponent(Collider::Sphere(0.3f));
  sleeper.AddComponent(Model{.color = colors::kGreen, .eyes = true});
  sleeper.AddComponent(Agent{.map = map});
  sleeper.AddStateMachine(kSleeperMind);
  // The hero may push it anywhere.
  playtest::Allow(sleeper, playtest::Fault::Fell);
}

// Each of these comes wherever the hero is.
struct Everywhere : GameObject {
  void OnKeyPressed(Key key) override {
    if (key == Key::P && Has("key_crash")) std::abort();
  }
  void OnUpdate(float /*dt*/) override {
    if (++age == 200 && Has("timed_crash")) std::abort();
    playtest::Check(*this, !Has("late") || age < 2700, "it ends within 45 s");
  }
  int age = 0;
};

// Its tree has one task that it never starts.
struct Ditherer : GameObject {
  [[nodiscard]] bool IsKeen() const { return GetStage().TickCount() / (Has("dither") ? 2 : 30) % 2 == 0; }
};

const BehaviourTree kDitherer([](TreeBuilder<Ditherer>& tree) {
  const auto idle = [&](const char* name) { return tree.Run(name, [](Ditherer& /*ditherer*/) {}); };
  tree.Selector({tree.While(
                     "never", [](Ditherer& /*ditherer*/) { return false; }, idle("Sing")),
                 tree.While("keen", &Ditherer::IsKeen, idle("Go")), idle("Stay")});
});

void BuildTitle(Stage& stage) {
  if (Has("tree")) stage.AddGameObject<Ditherer>().AddBehaviourTree(kDitherer);
  if (Has("start_crash")) std::abort();
  SaveData save(stage);
  playtest::Check(stage, !Has("veteran") || save.GetInt("starts") == 0, "nobody has played <before>");
  auto& menu = stage.AddGameObject<ui::Menu>(ui::MenuOptions{.title = "Maze"});
  menu.Add("Quit", [](Stage& on) { on.Quit(); });
  menu.Add("Start", [](Stage& on) {
    SaveData(on).Set("starts", 1);
    on.ChangeScene("maze", {});
  });
}

}  // namespace

int main(int argc, char** argv) {
  const Scene maze = [](Stage& stage) {
    BuildMaze(stage);
    stage.AddGameObject<Everywhere>();
  };
  if (argc > 1 && std::string_view(argv[1]) == "--own") {
    const CommandFlag own{"--playtest", "", "", [](const FlagValue&) { std::puts("the game's own flag"); }};
    return Run(argc - 1, argv + 1, {.scenes = {{"title", BuildTitle}}, .flags = {own}});
  }
  return Run(argc, argv,
             {.scenes = {{"title", BuildTitle},
                         {"maze", maze},
                         {"<i>secret</i>", [](Stage& stage) { stage.AddGameObject<Everywhere>(); }}},
              .flags = {{"--plant", "FAULT", "", [](const FlagValue& v) { planted.insert(v.Text()); }, true},
                        {"--steer", "control|stick|keys", "", [](const FlagValue& v) { controlScheme = v.Text(); }},
                        {"--no-map", "", "", [](const FlagValue&) { hasMap = false; }}}});
}
