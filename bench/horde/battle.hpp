// Two armies fight in a walled field. It uses only what a game can.
#pragma once

#include <butai/stage.hpp>

namespace bench {

// What has happened in a battle so far.
struct BattleCounts {
  int deaths = 0;
  int noises = 0;
  int gateChanges = 0;
};

// The field is as large as the armies, so each soldier has the same neighbours in a battle of any size.
void BuildBattle(butai::Stage& stage, int soldiers);

}  // namespace bench
