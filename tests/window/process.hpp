// Other programs, for tests that need a real X server.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace butai::test {

/// A running program whose standard output is read through a pipe. It is ended with this object.
/// The pipe is small, so a program that writes all the time can't get far ahead of its reader.
class Process {
 public:
  explicit Process(std::vector<std::string> command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Nothing once the output has ended, or if no whole line comes in time.
  std::optional<std::string> ReadLine(int milliseconds = 120'000);
  /// Asks it to quit, as closing its window does.
  void Interrupt() const;
  /// Reads the rest of the output, and returns the exit status; -1 after a crash or a hang.
  int Wait(std::chrono::seconds patience = std::chrono::seconds(120));

 private:
  pid_t id_ = -1;
  int output_ = -1;
  std::string unread_;
};

/// An X server of the test's own, with no window manager.
class VirtualDisplay {
 public:
  VirtualDisplay();

  /// `command` as it must be run to use this display, with OpenGL held to 3.3.
  [[nodiscard]] std::vector<std::string> Running(const std::vector<std::string>& command) const;
  /// Runs xdotool with these arguments, which are split at spaces, and returns the first line that it prints.
  std::string Xdotool(const std::string& arguments) const;

 private:
  Process server_;
  std::string name_;
};

}  // namespace butai::test
