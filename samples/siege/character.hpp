// What the player and all enemies share.
#pragma once

#include "rules.hpp"

namespace siege {

struct Looks {
  AssetName model{};
  AssetName weapon{};
  float radius = 0.35f;
  float height = 1.6f;
  float scale = 1.3f;
};

// The part of each attack's clip in which the blow falls.
inline constexpr combat::Interval kStroke{0.4f, 0.6f};

// The clips that every character has.
combat::StanceClips StanceClips(float runSpeed);

class Character : public GameObject {
 public:
  explicit Character(const Transform& feet) : start_(feet) {}

  void OnEvent(const Event& event) override;

  [[nodiscard]] Fighter& GetFighter() { return GetComponent<Fighter>(); }
  [[nodiscard]] const Fighter& GetFighter() const { return GetComponent<Fighter>(); }
  [[nodiscard]] bool IsDead() const { return GetFighter().IsDead(); }
  [[nodiscard]] float HpShare() const;
  [[nodiscard]] Vec3 Feet() const { return Position() - kUp * (GetComponent<Collider>().size.y / 2); }

 protected:
  // Stands it at its start, with a collider and an animated model.
  void AddLooks(const Looks& looks);
  [[nodiscard]] const Transform& Start() const { return start_; }

 private:
  Transform start_;
};

class Enemy : public Character {
 public:
  using Character::Character;

  void OnEvent(const Event& event) override;

  [[nodiscard]] bool IsAware() const;
  [[nodiscard]] bool SeesPlayer() const;
  [[nodiscard]] bool IsStaggered() const { return !GetFighter().fight.HasControl(); }
  [[nodiscard]] bool IsBusy() const { return GetFighter().IsBusy(); }
  [[nodiscard]] float Gap() const { return Distance(Position(), Get(player).Position()); }
  void Alert() { GetComponent<tactics::Senses>().Notice(player); }
  // It walks back to its post, and turns to anything that it has half noticed.
  void KeepWatch();
  // It no longer blocks the way. RemoveBody comes later.
  void Die();
  void RemoveBody();

  Handle<Character> player;

 protected:
  void AddFighter(const combat::MoveSet& moves, const combat::FightOptions& rules, float sightRange);
};

}  // namespace siege
