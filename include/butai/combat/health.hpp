#pragma once

#include "butai/combat/hit_points.hpp"
#include "butai/stage/stage.hpp"

namespace butai {

namespace combat {
/// The event that the sender of a Blow gets when it kills.
struct Kill {
  Handle<> victim{};
};
}  // namespace combat

/// Lets blows hurt an object that doesn't fight. The object's own OnEvent sees a blow before this takes the damage.
class Health : public Behaviour, public combat::HitPoints {
 public:
  explicit Health(int full = 100) : HitPoints(full) {}

  void OnEvent(const Event& event) override;
  void Describe(Fields& fields) const override {
    fields.Add("hp", Hp());
    if (fields.WantsAllState()) fields.Add("fullHp", FullHp());
  }
};

}  // namespace butai
