// 2. A table of functions. Each state is a row, and one loop serves them all.
#pragma once

#include <string_view>

#include "guard.hpp"

namespace four_machines {

class ByTable : public Guard {
 public:
  void Update() {
    ++ticks_;
    const Mode next = (this->*RowOf(mode_).decide)();
    if (next != mode_) {
      Call(RowOf(mode_).exit);
      mode_ = next;
      ticks_ = 0;
      Call(RowOf(mode_).enter);
    }
    Call(RowOf(mode_).execute);
  }

  std::string_view StateName() const { return RowOf(mode_).name; }

 private:
  enum Mode { Wait, Move, Chase, Attack, AttackWait };
  using Action = void (Guard::*)();
  struct Row {
    const char* name;
    Mode (ByTable::*decide)() const;
    Action enter;
    Action execute;
    Action exit;
  };

  static const Row& RowOf(Mode mode) {
    static constexpr Row kTable[] = {
        {"Wait", &ByTable::FromWait, nullptr, nullptr, nullptr},
        {"Move", &ByTable::FromMove, nullptr, &Guard::Walk, &Guard::SwapPost},
        {"Chase", &ByTable::FromChase, nullptr, &Guard::CloseIn, nullptr},
        {"Attack", &ByTable::FromAttack, &Guard::Strike, nullptr, nullptr},
        {"AttackWait", &ByTable::FromAttackWait, nullptr, nullptr, nullptr},
    };
    return kTable[mode];
  }

  Mode FromWait() const { return SeesPlayer() ? Chase : ticks_ >= 60 ? Move : Wait; }
  Mode FromMove() const { return SeesPlayer() ? Chase : AtPost() ? Wait : Move; }
  Mode FromChase() const { return LostPlayer() ? Wait : InReach() ? Attack : Chase; }
  Mode FromAttack() const { return LostPlayer() ? Wait : ticks_ >= 30 ? AttackWait : Attack; }
  Mode FromAttackWait() const { return LostPlayer() ? Wait : ticks_ >= 60 ? Chase : AttackWait; }

  void Call(Action action) {
    if (action != nullptr) (this->*action)();
  }

  Mode mode_ = Wait;
  int ticks_ = 0;
};

}  // namespace four_machines
