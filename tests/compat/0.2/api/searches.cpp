// Loops over objects that allocate nothing, and the search for the nearest.
#include <gtest/gtest.h>

#include <butai/stage.hpp>

namespace compat::searches {

using namespace butai;

struct Coin : GameObject {
  explicit Coin(int worth) : value(worth) {}
  void OnCreate() override {
    SetPosition(Vec3(value, 0, 0));
    AddComponent(Collider::Sphere(0.25f));
    if (value > 1) AddTag("Gold");
  }
  int value;
};

void AddCoins(Stage& stage) {
  for (const int value : {3, 1, 2, 7}) stage.AddGameObject<Coin>(value);
  stage.AddGameObject().AddTag("Gold");
}

TEST(Loops, VisitInOrderOfCreation) {
  Stage stage;
  AddCoins(stage);
  std::string seen;
  const auto note = [&](Coin& coin) { seen += std::to_string(coin.value); };
  stage.ForEachObject<Coin>(note);
  EXPECT_EQ(std::exchange(seen, ""), "3127");
  stage.ForEachInGroup<Coin>("Gold", note);
  EXPECT_EQ(std::exchange(seen, ""), "327");
  stage.ForEachOverlap(collision::Shape::Sphere({2, 0, 0}, 1), {},
                       [&](GameObject& object) { note(dynamic_cast<Coin&>(object)); });
  EXPECT_EQ(seen, "312");
}

TEST(Nearest, IsFilteredByTypeDistanceHandleAndFunction) {
  Stage stage;
  AddCoins(stage);
  EXPECT_EQ(stage.FindNearest("Gold", {})->Position(), Vec3());
  const Coin* nearest = stage.FindNearest<Coin>("Gold", {});
  EXPECT_EQ(nearest->value, 2);
  EXPECT_EQ(stage.FindNearest<Coin>("Gold", {}, NearestFilter{.maxDistance = 3, .ignore = *nearest})->value, 3);
  EXPECT_EQ(stage.FindNearest<Coin>("Gold", {}, {.maxDistance = 1.5f}), nullptr);
  EXPECT_EQ(stage.FindNearest<Coin>("Gold", {}, {}, [](const Coin& coin) { return coin.value > 5; })->value, 7);
}

}  // namespace compat::searches
