#pragma once

#include "character.hpp"

namespace quest {

// Walks a straight beat from its post. It chases what it sees, calls its neighbours, searches, and goes back.
class Guard : public Foe {
 public:
  enum class Mind { Patrol, Wait, Walk, Alert, Call, Chase, Search, Listen, Follow, LookRound, GoBack, Dead };

  Guard(Vec3 post, float heading) : Foe(post), heading_(heading) {}
  void OnCreate() override;
  void OnEvent(const Event& event) override;
  void OnDraw(DrawList& list) const override;
  [[nodiscard]] bool IsHunting() const override { return IsIn(Mind::Alert); }
  [[nodiscard]] bool IsIn(Mind mind) const { return GetComponent<StateMachine<Guard, Mind>>().IsIn(mind); }

 private:
  static const StateChart<Guard, Mind>& Chart();
  void Act(Animator& animator) override;
  void OnStance(combat::Stance stance) override;
  [[nodiscard]] bool SeesHero() const { return GetComponent<Perception>().SeesTarget() && !Prey().IsDead(); }
  void NoteClue();
  void CallNeighbours();
  void BeginPatrol();

  float heading_;
  Vec3 farEnd_{};  // Of its beat.
  Vec3 clue_{};
  double quietUntil_ = 0;  // It has called for help, and won't stop to do so again before then.
  bool isOutward_ = true;
};

}  // namespace quest
