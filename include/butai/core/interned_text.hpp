#pragma once

#include <array>
#include <atomic>
#include <string>
#include <string_view>

namespace butai::detail {

// A copy of the text that lasts as long as the program. Equal texts share one, and any thread may ask.
// It has lists of its own because <mutex> and <set> would slow the compiling of every game's files.
inline std::string_view InternText(std::string text) {
  struct Entry {
    std::string text;
    const Entry* next;
  };
  static std::array<std::atomic<const Entry*>, 1024> lists;
  std::atomic<const Entry*>& list = lists[std::hash<std::string>()(text) % lists.size()];
  for (const Entry* entry = list.load(); entry != nullptr; entry = entry->next) {
    if (entry->text == text) return entry->text;
  }
  auto* added = new Entry{std::move(text), list.load()};
  while (!list.compare_exchange_weak(added->next, added)) {
  }
  return added->text;
}

}  // namespace butai::detail
