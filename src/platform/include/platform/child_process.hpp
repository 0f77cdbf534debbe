// A second copy of this program, whose crash leaves the first alive. A browser has none of this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace butai::platform {

/// One end of the link between a parent and its child: whole messages each way, and a block of shared memory.
class Channel {
 public:
  static constexpr std::size_t kSharedBytes = 65536;

  /// Nothing unless this program was started by a ChildProcess. It must be called once only.
  static std::optional<Channel> ToParent();

  /// False once the other end is gone.
  bool Send(std::string_view message) const;
  /// Waits for a message. Nothing once the other end is gone.
  [[nodiscard]] std::optional<std::string> Receive() const;
  /// It starts as zeros, and outlasts a crash of the child.
  [[nodiscard]] std::byte* Shared() const { return shared_; }

 private:
  friend class ChildProcess;
  static constexpr const char* kVariable = "BUTAI_PARENT_CHANNEL";

  // Each returns the count of bytes, or 0 for a failure.
  [[nodiscard]] std::size_t WriteSome(std::string_view bytes) const;
  [[nodiscard]] std::size_t ReadSome(char* bytes, std::size_t count) const;
  bool ReadAll(char* bytes, std::size_t count) const;

  std::intptr_t input_ = -1;
  std::intptr_t output_ = -1;
  std::byte* shared_ = nullptr;
};

/// The child's standard streams lead nowhere, and Ctrl+C doesn't reach it.
class ChildProcess {
 public:
  /// `arguments` are this program's own. Throws InputError.
  explicit ChildProcess(const std::vector<std::string>& arguments);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  /// Ends the child at once.
  ~ChildProcess();

  [[nodiscard]] const Channel& GetChannel() const { return channel_; }

 private:
  Channel channel_;
  std::intptr_t process_ = 0;
};

enum class CrashCause : std::uint8_t { BadMemory, Arithmetic, Abort, Other };

/// In a child: calls `handler` on a crash, even with the stack full, and then ends with no dialog and no core dump.
/// The handler may not allocate or lock.
void HandleCrashes(void (*handler)(CrashCause cause));

/// While one exists, the first Ctrl+C only sets a flag. A second ends the program.
class InterruptFlag {
 public:
  InterruptFlag();
  InterruptFlag(const InterruptFlag&) = delete;
  InterruptFlag& operator=(const InterruptFlag&) = delete;
  ~InterruptFlag();

  [[nodiscard]] static bool IsSet();

 private:
  void (*before_)(int);
};

}  // namespace butai::platform
