// 1. A switch. Nothing to learn, but entering, leaving and timing are all done by hand.
#pragma once

#include <string_view>

#include "guard.hpp"

namespace four_machines {

class BySwitch : public Guard {
 public:
  void Update() {
    ++ticks_;
    switch (mode_) {
      case Wait:
        if (SeesPlayer())
          Change(Chase);
        else if (ticks_ >= 60)
          Change(Move);
        break;
      case Move:
        if (SeesPlayer())
          Change(Chase);
        else if (AtPost())
          Change(Wait);
        break;
      case Chase:
        if (LostPlayer())
          Change(Wait);
        else if (InReach())
          Change(Attack);
        break;
      case Attack:
        if (LostPlayer())
          Change(Wait);
        else if (ticks_ >= 30)
          Change(AttackWait);
        break;
      case AttackWait:
        if (LostPlayer())
          Change(Wait);
        else if (ticks_ >= 60)
          Change(Chase);
        break;
    }
    if (mode_ == Move) Walk();
    if (mode_ == Chase) CloseIn();
  }

  std::string_view StateName() const {
    constexpr const char* kNames[] = {"Wait", "Move", "Chase", "Attack", "AttackWait"};
    return kNames[mode_];
  }

 private:
  enum Mode { Wait, Move, Chase, Attack, AttackWait };

  void Change(Mode next) {
    if (mode_ == Move) SwapPost();
    if (next == Attack) Strike();
    mode_ = next;
    ticks_ = 0;
  }

  Mode mode_ = Wait;
  int ticks_ = 0;
};

}  // namespace four_machines
