#include "platform/log.hpp"

#include <cstdio>
#include <mutex>
#include <set>
#include <utility>

namespace butai::platform {
namespace {

struct LogState {
  std::mutex mutex;
  std::set<std::string> seenKeys;
  std::vector<LogListener*> listeners;
};

// Never destroyed, so that the destructor of a static may log.
LogState& GetLogState() {
  static auto* const kState = new LogState;
  return *kState;
}

}  // namespace

void Log(std::string_view text) {
  LogState& state = GetLogState();
  const std::scoped_lock lock(state.mutex);
  std::fprintf(stderr, "%.*s\n", static_cast<int>(text.size()), text.data());
  for (LogListener* listener : state.listeners) listener->messages_.emplace_back(text);
}

void Warn(const SourcePosition& where, std::string_view text) {
  Log((where.file.empty() ? "" : ToString(where) + ": ").append("warning: ").append(text));
}

void WarnOnce(const std::string& text) {
  if (IsFirstTime(text)) Warn(text);
}

bool IsFirstTime(const std::string& key) {
  LogState& state = GetLogState();
  const std::scoped_lock lock(state.mutex);
  return state.seenKeys.insert(key).second;
}

LogListener::LogListener() {
  const std::scoped_lock lock(GetLogState().mutex);
  GetLogState().listeners.push_back(this);
}

LogListener::~LogListener() {
  const std::scoped_lock lock(GetLogState().mutex);
  std::erase(GetLogState().listeners, this);
}

std::vector<std::string> LogListener::Take() {
  const std::scoped_lock lock(GetLogState().mutex);
  return std::exchange(messages_, {});
}

}  // namespace butai::platform
