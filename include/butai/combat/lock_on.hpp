#pragma once

#include <string>
#include <vector>

#include "butai/stage/stage.hpp"

namespace butai::combat {

struct LockOnOptions {
  /// It lets go at one and a half times this.
  float range = 15;
  /// Objects with this tag are the targets. With none, the living fighters of other teams are.
  std::string tag{};
  /// Of the mark on the target. An alpha of 0 hides it.
  Color color = colors::kYellow;
  /// Whose actions::kLook switches targets, from 0 to 3.
  int player = 0;
};

/// Chooses a target for a player. It gives that to the object's Fighter, and to an OrbitCamera that follows the object.
/// When the target dies it takes the next, and it lets go of one that is out of range or hidden for 2 s.
class LockOn : public Behaviour {
 public:
  explicit LockOn(LockOnOptions lockOn = {}) : options(std::move(lockOn)) {}

  /// Locks on to the visible target that is nearest to the middle of the view or very close, or lets go.
  void Toggle();
  /// To the next one on the right, or with a negative `side` on the left.
  void Switch(int side);
  /// Any object will do. Null lets go.
  void SetTarget(Handle<> target);
  [[nodiscard]] Handle<> Target() const { return target_; }

  void OnUpdate(float dt) override;
  void OnDestroy() override;
  void OnDraw(DrawList& list) const override;
  void Describe(Fields& fields) const override;

  LockOnOptions options;

 private:
  [[nodiscard]] bool IsTarget(const GameObject& other) const;
  [[nodiscard]] bool Sees(const GameObject& other) const;
  [[nodiscard]] std::vector<const GameObject*> ListTargets() const;
  [[nodiscard]] Handle<> FindBest() const;

  Handle<> target_;
  float hiddenSeconds_ = 0;
  bool isOwnChoice_ = false;  // The game has set a target that it would not choose by itself.
};

}  // namespace butai::combat
