// The imps of the last level, and the pits that they pour from. Each imp is an ordinary object.
#pragma once

#include "character.hpp"

namespace quest {

class Imp : public Foe {
 public:
  using Foe::Foe;
  void OnCreate() override;
  void OnUpdate(float dt) override;

 private:
  float speed_ = 0;
  float age_ = 0;
};

// It lets out a few imps all the time, and a wave at each beacon that is lit.
class Pit : public Placed {
 public:
  static constexpr std::size_t kMostImps = 120;

  using Placed::Placed;
  void OnCreate() override;
  void OnUpdate(float dt) override;
  void OnEvent(const Event& event) override;
  void OnDraw(DrawList& list) const override;
  void Describe(Fields& fields) const override { fields.Add("waiting", waiting_); }

 private:
  int waiting_ = 7;
  Timer untilNext_;
};

}  // namespace quest
