#include "platform/child_process.hpp"

#include <array>
#include <atomic>
#include <bit>
#include <csignal>

namespace butai::platform {
namespace {

using MessageHead = std::array<char, sizeof(std::uint32_t)>;

std::atomic<bool> isInterrupted{false};

void OnInterrupt(int number) {
  isInterrupted = true;
  std::signal(number, SIG_DFL);
}

}  // namespace

bool Channel::Send(std::string_view message) const {
  const auto head = std::bit_cast<MessageHead>(static_cast<std::uint32_t>(message.size()));
  const std::string whole = std::string(head.data(), head.size()).append(message);
  for (std::string_view rest = whole; !rest.empty();) {
    const std::size_t written = WriteSome(rest);
    if (written == 0) return false;
    rest.remove_prefix(written);
  }
  return true;
}

bool Channel::ReadAll(char* bytes, std::size_t count) const {
  for (std::size_t done = 0; done < count;) {
    const std::size_t got = ReadSome(bytes + done, count - done);
    if (got == 0) return false;
    done += got;
  }
  return true;
}

std::optional<std::string> Channel::Receive() const {
  MessageHead head{};
  if (!ReadAll(head.data(), head.size())) return std::nullopt;
  std::string message(std::bit_cast<std::uint32_t>(head), '\0');
  if (!ReadAll(message.data(), message.size())) return std::nullopt;
  return message;
}

InterruptFlag::InterruptFlag() : before_(std::signal(SIGINT, OnInterrupt)) { isInterrupted = false; }
InterruptFlag::~InterruptFlag() { std::signal(SIGINT, before_); }
bool InterruptFlag::IsSet() { return isInterrupted; }

}  // namespace butai::platform
