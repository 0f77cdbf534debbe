#pragma once

#include <butai/ui.hpp>

#include "rules.hpp"

namespace siege {

// All that is on the screen during play.
class Hud : public GameObject {
 public:
  void OnUpdate(float dt) override;
  void OnDraw(DrawList& list) const override;

 private:
  void DrawObjective(DrawList& list) const;

  ui::Gauge playerHp_{{.offset = {68, 30}, .size = {280, 22}, .color = Color::Hex(0x58D068)}};
  ui::Gauge bossHp_{{.anchor = Anchor::Bottom, .offset = {0, -36}, .size = {640, 16}, .color = Color::Hex(0xE03848)}};
  float lastHpShare_ = 1;
  float age_ = 0;
  Timer pain_;
};

// Such as "[J] Attack     [Space] Roll", for the device that was touched last.
std::string ControlsLabel(const Actions& controls);

}  // namespace siege
