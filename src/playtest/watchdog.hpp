// In a worker: writes into the journal where the game was when it crashed, hung or called exit.
#pragma once

#include <algorithm>
#include <string_view>

#include "messages.hpp"

namespace butai::playtest {

// Call it once, on the thread that runs the game. After a hang it ends the program.
void StartWatchdog(Journal& journal);

// Surrounds a tick, or any other call of the game's code that should be quick.
class GameCodeScope {
 public:
  explicit GameCodeScope(Journal& journal) : journal_(journal) { Beat(); }
  GameCodeScope(const GameCodeScope&) = delete;
  GameCodeScope& operator=(const GameCodeScope&) = delete;
  ~GameCodeScope() { Beat(); }

 private:
  void Beat() {
    journal_.heartbeat.store(journal_.heartbeat.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  }

  Journal& journal_;
};

// Cuts what doesn't fit.
inline void CopyText(Journal::Text& to, std::string_view text) { to[text.copy(to.data(), to.size() - 1)] = '\0'; }
inline std::string ReadText(const Journal::Text& text) { return {text.begin(), std::ranges::find(text, '\0')}; }

}  // namespace butai::playtest
