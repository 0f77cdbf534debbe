// The bytes of a replay, as docs/replays.md lists them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "butai/stage/input.hpp"

namespace butai::host {

/// As in PNG, the odd bytes show when a file has been copied as text.
inline constexpr std::string_view kReplayMark{
    "\x89"
    "Butai replay\r\n\x1A\n\0",
    18};
inline constexpr std::size_t kReplayNameBytes = 13;
inline constexpr std::uint32_t kReplayFormat = 1;

/// A reader skips kinds in lower case that it doesn't know.
enum class RecordKind : char {
  Header = 'B',
  Save = 'S',
  Tick = 'T',
  Reload = 'L',
  File = 'F',
  Hash = 'H',
  Rewind = 'R',
  End = 'E',
  Layout = 'k',
  Finding = 'f',
  Tuning = 'v'
};

/// What a playtest has found at the end of a replay.
struct FindingNote {
  std::uint32_t objectId = 0;
  /// The tick at which to pause: the fault's own, or the one before if the game can't get through it.
  std::int64_t tick = 0;
  std::string message{};
  /// The hash of the name of the object that the bot steered, or 0.
  std::uint64_t playerName = 0;
  /// The fault may show only after the game's globals have been through several plays.
  bool isDivergence = false;
};

/// A kind, the size of the body and a check byte come before each body, and a checksum after it.
inline constexpr std::size_t kRecordHeadBytes = 6;
inline constexpr std::size_t kRecordTailBytes = 4;

/// FNV-1a. It runs on from record to record, so a missing record shows too.
struct Checksum {
  void Add(std::string_view bytes) {
    for (const char byte : bytes) value = (value ^ static_cast<unsigned char>(byte)) * 16777619U;
  }
  std::uint32_t value = 2166136261U;
};

/// Numbers are little-endian on every machine.
class ByteWriter {
 public:
  ByteWriter& Number(std::uint64_t value, std::size_t size);
  ByteWriter& Text(std::string_view text);
  ByteWriter& Controls(const Input& input);
  ByteWriter& Layout(const detail::KeyboardLayout& layout);

  std::string bytes;
};

/// Reading past the end, or something that no writer writes, gives zeros from then on.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

  std::uint64_t Number(std::size_t size);
  std::string Text();
  Input Controls();
  detail::KeyboardLayout Layout();

  void Fail() { hasFailed_ = true; }
  [[nodiscard]] bool HasFailed() const { return hasFailed_; }
  [[nodiscard]] bool IsAtEnd() const { return hasFailed_ || bytes_.empty(); }

 private:
  std::string_view Take(std::size_t size);

  std::string_view bytes_;
  bool hasFailed_ = false;
};

std::string FrameRecord(RecordKind kind, std::string_view body, Checksum& checksum);

}  // namespace butai::host
