#pragma once

#include "rules.hpp"

namespace quest {

// Hearts, beacons, the clock, a map, and news across the middle of the screen.
class Hud : public GameObject {
 public:
  explicit Hud(int level) : level_(level) {}
  void OnCreate() override;
  void OnUpdate(float dt) override;
  void OnEvent(const Event& event) override;
  void OnDraw(DrawList& list) const override;

 private:
  void Announce(std::string headline, std::string line);
  void DrawHearts(DrawList& list) const;
  void DrawNews(DrawList& list) const;

  int level_;
  int hp_ = 0;
  Timer pain_, news_;
  std::string headline_, line_;
};

inline constexpr int kAdviceCount = 8;

// Shows one of the game's lessons while the hero is near, until they have gone well past it.
class Advice : public Placed {
 public:
  Advice(Vec3 at, int number) : Placed(at), number_(number) {}
  void OnCreate() override { SetPosition(spot); }
  void OnUpdate(float dt) override;
  void OnDraw(DrawList& list) const override;

 private:
  [[nodiscard]] std::string Text() const;

  int number_;
  float opacity_ = 0;
  bool wasShown_ = false;
};

void DrawMinimap(DrawList& list, const Stage& stage);

}  // namespace quest
