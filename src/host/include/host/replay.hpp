#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "host/replay_format.hpp"
#include "host/save_format.hpp"
#include "host/settings.hpp"
#include "host/simulation.hpp"

namespace butai::host {

struct Replay {
  enum class Ending : std::uint8_t {
    Whole,
    /// It stops between two records, as when the game crashed.
    Unfinished,
    /// It stops within a record.
    Cut,
    Damaged,
  };

  [[nodiscard]] std::int64_t Ticks() const;
  /// What is wrong with the file and how much of it can be played; empty if it is whole.
  [[nodiscard]] std::string Fault() const;

  std::string libraryVersion{};
  /// Butai 0.1 wrote none, and its hashes are of version 1.
  std::uint64_t hashVersion = 1;
  Setup setup{};
  /// As the game found it, before any migration.
  SaveContents save{};
  std::optional<FindingNote> finding{};
  /// A Start and what followed, less all that was rewound. After a crash, the last has no hash.
  std::vector<Command> commands{};
  Ending ending = Ending::Whole;
  /// Where the first record that could not be read begins.
  std::size_t validBytes = 0;
};

/// Reads as far as it can. Throws InputError, naming `file`, if not even the start can be played.
Replay ParseReplay(std::string_view bytes, const std::string& file);

}  // namespace butai::host
