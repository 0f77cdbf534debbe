#include "assets/notices.hpp"

#include <cstdio>
#include <mutex>
#include <set>
#include <utility>

namespace butai::assets {
namespace {

struct NoticeBoard {
  std::mutex mutex;
  std::set<std::string> given, keys;
  std::vector<std::string> waiting;
};

NoticeBoard& Board() {
  static NoticeBoard board;
  return board;
}

}  // namespace

void WarnOnce(const std::string& message) {
  NoticeBoard& board = Board();
  const std::scoped_lock lock(board.mutex);
  if (!board.given.insert(message).second) return;
  std::fprintf(stderr, "warning: %s\n", message.c_str());
  board.waiting.push_back(message);
}

bool IsFirstTime(const std::string& key) {
  NoticeBoard& board = Board();
  const std::scoped_lock lock(board.mutex);
  return board.keys.insert(key).second;
}

std::vector<std::string> TakeNotices() {
  NoticeBoard& board = Board();
  const std::scoped_lock lock(board.mutex);
  return std::exchange(board.waiting, {});
}

}  // namespace butai::assets
