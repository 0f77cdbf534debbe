// Every message for a person goes through here, to standard error and to each listener. Any thread may log.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "butai/core/input_error.hpp"

namespace butai::platform {

/// Logs the text as it is. It needs no line end.
void Log(std::string_view text);
/// Logs "file:line:column: warning: text", without the parts that are unknown.
void Warn(const SourcePosition& where, std::string_view text);
inline void Warn(std::string_view text) { Warn({}, text); }
/// Warns unless it has had this text before. It is for code that runs in every frame.
void WarnOnce(const std::string& text);
/// True the first time for each key. It is for a warning that takes too long to write in every frame.
bool IsFirstTime(const std::string& key);

/// Keeps the messages that are logged while it exists, so that a window can show them.
class LogListener {
 public:
  LogListener();
  LogListener(const LogListener&) = delete;
  LogListener& operator=(const LogListener&) = delete;
  ~LogListener();

  /// The messages since the last call, oldest first.
  std::vector<std::string> Take();

 private:
  friend void Log(std::string_view text);

  std::vector<std::string> messages_;
};

}  // namespace butai::platform
