// Objects, handles, components, names, families and drawing.
#include <gtest/gtest.h>

#include <limits>

#include "butai/stage.hpp"
#include "support/misuse.hpp"

namespace butai::object_test {

using Handles = std::vector<Handle<>>;

struct Knight : GameObject {
  Knight(std::string knightTitle, int hitPoints) : title(std::move(knightTitle)), hp(hitPoints) {}
  std::string title;
  int hp;
};

template <class Loot>
struct Chest : GameObject {
  explicit Chest(Loot inside) : loot(inside) {}
  Loot loot;
};

struct Purse {
  int coins = 0;
};

struct Counter : Behaviour {
  int updates = 0;
  void OnUpdate(float /*dt*/) override { ++updates; }
  void OnDraw(DrawList& list) const override { list.AddText("counter"); }
};

DrawList Picture(const Stage& stage, float blend = 1) {
  DrawList list;
  stage.Draw(list, blend);
  return list;
}

TEST(Objects, TakeConstructorArgumentsAndMayBeTemplates) {
  Stage stage;
  const Handle<Knight> knight = stage.AddGameObject<Knight>("Sir", 7);
  const Handle<Chest<int>> gold = stage.AddGameObject<Chest<int>>(30);
  stage.AddGameObject<Chest<Vec3>>(kUp);
  EXPECT_EQ(stage.Get(knight).title, "Sir");
  EXPECT_EQ(stage.Get(knight).hp, 7);
  EXPECT_EQ(stage.Get(gold).loot, 30);
  EXPECT_EQ(stage.Get(gold).Name(), "Chest");
  EXPECT_EQ(stage.Objects<Chest<int>>(), std::vector{gold});
  EXPECT_EQ(stage.ObjectCount(), 3U);
  stage.Get(knight).SetName("侍");
  EXPECT_EQ(stage.Get(Handle<>(knight)).Name(), "侍");
}

TEST(Objects, AnOldHandleNeverFindsTheObjectThatTakesItsPlace) {
  Stage stage;
  EXPECT_EQ(stage.Find(Handle<Knight>()), nullptr);
  EXPECT_MISUSE(stage.Get(Handle<Knight>()), "null Handle<Knight>");
  const Handle<Knight> old = stage.AddGameObject<Knight>("Old", 1);
  stage.Get(old).SetName("Percival");
  stage.Get(old).AddTag("Hero");
  stage.Get(old).AddComponent(Purse{5});
  stage.Get(old).Destroy();
  EXPECT_EQ(stage.Find(old), nullptr);
  EXPECT_EQ(stage.ObjectCount(), 0U);
  stage.Step();
  auto& young = stage.AddGameObject<Knight>("Young", 1);
  ASSERT_EQ(Handle<>(young).Key().slot, old.Key().slot);
  EXPECT_MISUSE(stage.Get(old), "Knight #1 has been destroyed. Use Find");
  EXPECT_EQ(young.Name(), "Knight");
  EXPECT_FALSE(young.HasTag("Hero"));
  EXPECT_EQ(young.FindComponent<Purse>(), nullptr);
}

TEST(Objects, AddingNeverMovesAnObjectOrAComponent) {
  struct alignas(128) Huge : GameObject {
    std::array<char, 40000> bytes{};
  };
  Stage stage;
  auto& first = stage.AddGameObject<Knight>("First", 1);
  const Purse* purse = &first.AddComponent(Purse{9});
  const Counter* counter = &first.AddComponent(Counter{});
  const Transform* place = &first.GetComponent<Transform>();
  for (int i = 0; i < 3000; ++i) {
    auto& other = stage.AddGameObject<Knight>("Other", i);
    other.AddComponent(Purse{i});
    other.AddComponent(Counter{});
  }
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(&stage.AddGameObject<Huge>()) % 128, 0U);
  EXPECT_EQ(stage.Find(stage.Objects<Knight>()[0]), &first);
  EXPECT_EQ(first.FindComponent<Purse>(), purse);
  EXPECT_EQ(first.FindComponent<const Purse>(), purse);
  EXPECT_EQ(first.FindComponent<Counter>(), counter);
  EXPECT_EQ(first.FindComponent<Transform>(), place);
  EXPECT_EQ(purse->coins, 9);
}

TEST(Objects, HaveRandomStreamsThatOthersDoNotDisturb) {
  Stage calm;
  Stage busy;
  const std::uint32_t first = calm.AddGameObject().GetRandom().Bits();
  busy.AddGameObject();
  busy.GetRandom().Bits();
  const std::uint32_t second = calm.AddGameObject().GetRandom().Bits();
  EXPECT_EQ(busy.AddGameObject().GetRandom().Bits(), second);
  EXPECT_NE(first, second);
}

TEST(Objects, MisuseSaysHowToFixIt) {
  struct Hasty : GameObject {
    Hasty() { AddComponent(Purse{}); }
  };
  Stage stage;
  auto& knight = stage.AddGameObject<Knight>("Sir", 1);
  EXPECT_MISUSE(knight.GetComponent<Purse>(), "Knight #1 has no Purse. Call AddComponent(Purse{...})");
  knight.AddComponent(Purse{});
  EXPECT_MISUSE(knight.AddComponent(Purse{}), "already has a Purse. Change it through GetComponent");
  EXPECT_MISUSE(knight.RemoveComponent<Transform>(), "keeps its Transform");
  EXPECT_MISUSE(knight.SetPosition({std::numeric_limits<float>::quiet_NaN(), 0, 0}), "not finite");
  EXPECT_MISUSE(knight.SetRotation({0, 0, 0, 0}), "Use kNoRotation");
  auto copy = knight;
  EXPECT_MISUSE(copy.Destroy(), "`auto` makes a copy");
  EXPECT_MISUSE(Handle<>(copy), "`auto` makes a copy");
  EXPECT_MISUSE(stage.AddGameObject<Hasty>(), "not in a constructor");
  EXPECT_EQ(stage.ObjectCount(), 1U);
  EXPECT_MISUSE(Stage({.ticksPerSecond = 0}), "ticksPerSecond");
}

TEST(Objects, AreOffTheStageByTheTimeOfTheirDestructor) {
  static int refusals = 0;
  struct Late : GameObject {
    ~Late() override {
      refusals += test::ReportsMisuse([&] { static_cast<void>(Position()); }, "or destructor") ? 1 : 0;
    }
  };
  refusals = 0;
  {
    Stage stage;
    stage.AddGameObject<Late>().Destroy();
    stage.AddGameObject<Late>();
    stage.Step();
  }
  EXPECT_EQ(refusals, 2);
}

TEST(Objects, KeepTheirSizeHoweverLongTheySpin) {
  Stage stage;
  auto& top = stage.AddGameObject();
  const Quat turn = Euler({0.01f, 0.02f, 0.03f});
  for (int tick = 0; tick < 100000; ++tick) top.SetRotation(turn * top.Rotation());
  EXPECT_NEAR(Length(top.Forward()), 1, 1e-4f);
}

TEST(Components, APlainOneGoesAtOnceAndABehaviourAtTheEndOfTheTick) {
  struct Fuse : Behaviour {
    void OnUpdate(float /*dt*/) override {
      RemoveComponent<Fuse>();
      RemoveComponent<Fuse>();
      RemoveComponent<Counter>();
      EXPECT_EQ(GetComponent<Counter>().updates, 0);
      EXPECT_MISUSE(AddComponent(Counter{}), "keeps its removed Counter until the end of the tick");
    }
    void OnDestroy() override { ++GetComponent<Purse>().coins; }
  };
  Stage stage;
  auto& bomb = stage.AddGameObject();
  bomb.AddComponent(Fuse{});
  bomb.AddComponent(Counter{});
  bomb.AddComponent(Purse{});
  stage.Step();
  EXPECT_EQ(bomb.FindComponent<Fuse>(), nullptr);
  EXPECT_EQ(bomb.FindComponent<Counter>(), nullptr);
  EXPECT_EQ(bomb.GetComponent<Purse>().coins, 1);
  bomb.RemoveComponent<Purse>();
  bomb.RemoveComponent<Purse>();
  EXPECT_EQ(bomb.FindComponent<Purse>(), nullptr);
  const Counter& again = bomb.AddComponent(Counter{});
  stage.Step();
  EXPECT_EQ(again.updates, 1);
  EXPECT_EQ(&again.Owner(), &bomb);
}

TEST(Components, ABodyReplacesAnImpliedOneButNotAnother) {
  Stage stage;
  auto& player = stage.AddGameObject();
  player.AddComponent(PlayerControl{});
  player.AddComponent(Body{.mass = 80});
  EXPECT_EQ(player.GetComponent<Body>().mass, 80);
  EXPECT_MISUSE(player.AddComponent(Body{}), "already has a Body");
}

TEST(Switches, StopUpdatingAndDrawingApartAndReachChildren) {
  Stage stage;
  auto& parent = stage.AddGameObject();
  auto& child = stage.AddGameObject();
  child.SetParent(parent);
  Counter& counter = child.AddComponent(Counter{});
  Model& model = child.AddComponent(Model{});
  Body& body = parent.AddComponent(Body{.velocity = {1, 0, 0}});
  // U: the behaviour updated. B: the body moved. M: the model was drawn. D: the behaviour drew.
  const auto observe = [&] {
    const int updates = counter.updates;
    const Vec3 before = parent.Position();
    stage.Step();
    const DrawList list = Picture(stage);
    return std::string{counter.updates > updates ? 'U' : '.', parent.Position() != before ? 'B' : '.',
                       list.Shapes().empty() ? '.' : 'M', list.Texts().empty() ? '.' : 'D'};
  };
  const auto without = [&](bool& option) {
    option = false;
    std::string seen = observe();
    option = true;
    return seen;
  };
  EXPECT_EQ(without(counter.enabled), ".BMD");
  EXPECT_EQ(without(body.enabled), "U.MD");
  EXPECT_EQ(without(model.visible), "UB.D");
  EXPECT_EQ(without(counter.visible), "UBM.");
  parent.SetEnabled(false);
  EXPECT_EQ(observe(), "..MD");
  parent.SetEnabled(true);
  parent.SetVisible(false);
  EXPECT_EQ(observe(), "UB..");
  parent.SetVisible(true);
  EXPECT_EQ(observe(), "UBMD");
}

TEST(SharedNames, FindOneLivingObjectOfTheRightClass) {
  Stage stage;
  auto& knight = stage.AddGameObject<Knight>("Sir", 1);
  auto& other = stage.AddGameObject();
  stage.SetShared("Player", knight);
  EXPECT_EQ(&stage.GetShared<Knight>("Player"), &knight);
  EXPECT_EQ(stage.FindShared<Chest<int>>("Player"), nullptr);
  EXPECT_MISUSE(stage.GetShared<Chest<int>>("Player"), "is Knight #1, which is not a Chest");
  EXPECT_MISUSE(stage.GetShared("player"), "Shared so far: \"Player\"");
  EXPECT_MISUSE(stage.SetShared("Player", other), "belongs to Knight #1");
  knight.Destroy();
  EXPECT_MISUSE(stage.GetShared("Player"), "is gone. Use FindShared");
  stage.SetShared("Player", other);
  EXPECT_EQ(stage.FindShared("Player"), &other);
  stage.SetShared("Player", {});
  EXPECT_EQ(stage.FindShared("Player"), nullptr);
}

TEST(Groups, AreInOrderOfCreationWhateverTheOrderOfTagging) {
  Stage stage;
  auto& a = stage.AddGameObject();
  auto& b = stage.AddGameObject<Knight>("Sir", 1);
  auto& c = stage.AddGameObject();
  for (GameObject* object : std::array<GameObject*, 4>{&c, &a, &b, &a}) object->AddTag("Foe");
  EXPECT_EQ(stage.Group("Foe"), (Handles{a, b, c}));
  EXPECT_EQ(stage.Group<Knight>("Foe").size(), 1U);
  EXPECT_TRUE(stage.Group("Friend").empty());
  b.RemoveTag("Foe");
  b.RemoveTag("Friend");
  a.Destroy();
  EXPECT_EQ(stage.Group("Foe"), Handles{c});
  stage.Step();
  auto& inFirstSlot = stage.AddGameObject();
  inFirstSlot.AddTag("Foe");
  EXPECT_EQ(stage.Group("Foe"), (Handles{c, inFirstSlot}));
}

TEST(Families, AChildKeepsItsPlaceAndThenFollows) {
  Stage stage;
  auto& arm = stage.AddGameObject();
  auto& sword = stage.AddGameObject();
  arm.GetComponent<Transform>() = {{1, 0, 0}, Yaw(kPi / 2), 2};
  sword.SetPosition({5, 0, 0});
  sword.SetParent(arm);
  EXPECT_LT(Distance(sword.Position(), {5, 0, 0}), 1e-5f);
  EXPECT_LT(Distance(sword.Forward(), {0, 0, 1}), 1e-5f);
  EXPECT_LT(Distance(sword.GetComponent<Transform>().position, {0, 0, 2}), 1e-5f);
  arm.SetRotation(kNoRotation);
  EXPECT_LT(Distance(sword.Position(), {1, 0, 4}), 1e-5f);
  sword.SetPosition({0, 3, 0});
  sword.SetRotation(Yaw(kPi));
  sword.SetParent({});
  arm.SetPosition({9, 9, 9});
  EXPECT_LT(Distance(sword.Position(), {0, 3, 0}), 1e-5f);
  EXPECT_LT(Distance(sword.Forward(), {0, 0, -1}), 1e-5f);
  EXPECT_FLOAT_EQ(sword.GetComponent<Transform>().scale, 1);
  EXPECT_TRUE(sword.Parent().IsNull());
}

TEST(Families, GoWithTheirParentAndHaveNoLoops) {
  Stage stage;
  Handles all;
  for (int i = 0; i < 6; ++i) all.emplace_back(stage.AddGameObject());
  for (const int child : {1, 2, 3}) stage.Get(all[child]).SetParent(all[0]);
  stage.Get(all[4]).SetParent(all[3]);
  EXPECT_MISUSE(stage.Get(all[0]).SetParent(all[4]), "child of itself or of its own child");
  stage.Get(all[2]).Destroy();
  EXPECT_EQ(stage.Get(all[0]).Children(), (Handles{all[1], all[3]}));
  stage.Step();
  const Handle<> stranger = stage.AddGameObject();
  stage.Get(all[0]).Destroy();
  stage.Get(all[5]).SetParent(all[0]);
  EXPECT_EQ(stage.Objects(), Handles{stranger});
}

TEST(Drawing, GlidesBetweenTicksExceptAfterATeleport) {
  Stage stage;
  auto& cart = stage.AddGameObject();
  auto& flag = stage.AddGameObject();
  cart.SetPosition({10, 0, 0});
  cart.AddComponent(Body{.velocity = {60, 0, 0}, .gravity = 0});
  flag.SetPosition({10, 2, 0});
  flag.SetParent(cart);
  flag.AddComponent(Model{});
  const auto drawnAt = [&](float blend) { return Picture(stage, blend).Shapes()[0].position; };
  EXPECT_EQ(drawnAt(0), Vec3(10, 2, 0));
  stage.Step();
  const std::uint64_t hash = stage.Hash();
  for (const float blend : {0.0f, 0.25f, 1.0f}) EXPECT_LT(Distance(drawnAt(blend), {10 + blend, 2, 0}), 1e-5f);
  EXPECT_EQ(drawnAt(-3), drawnAt(0));
  EXPECT_EQ(drawnAt(3), drawnAt(1));
  EXPECT_EQ(stage.Hash(), hash);
  cart.Teleport({-5, 0, 0});
  EXPECT_EQ(drawnAt(0.5f), Vec3(-5, 2, 0));
  EXPECT_EQ(cart.GetComponent<Body>().velocity, Vec3(0));
  cart.Destroy();
  EXPECT_TRUE(Picture(stage).Shapes().empty());
}

TEST(Drawing, AModelTakesItsColliderShapeAndOnDrawSeesTheBlend) {
  struct Tagged : GameObject {
    void OnUpdate(float /*dt*/) override { SetPosition(Position() + kUp); }
    void OnDraw(DrawList& list) const override { list.AddLabel(DrawnTransform().position, "me"); }
  };
  Stage stage;
  auto& object = stage.AddGameObject<Tagged>();
  object.AddComponent(Collider::Capsule(0.25f, 1));
  object.AddComponent(Model{});
  object.GetComponent<Transform>().scale = 2;
  stage.Step();
  const DrawList list = Picture(stage, 0.5f);
  EXPECT_EQ(list.Shapes()[0].primitive, Primitive::Capsule);
  EXPECT_EQ(list.Shapes()[0].size, Vec3(1, 2, 1));
  EXPECT_EQ(list.Labels()[0].position, Vec3(0, 0.5f, 0));
}

}  // namespace butai::object_test
