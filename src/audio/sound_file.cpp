#include "sound_file.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "butai/core/input_error.hpp"

namespace butai::audio {
namespace {

constexpr const char* kCutShort = "the file is cut short";

// Little-endian. What lies past the end counts as 0.
std::uint64_t NumberAt(std::string_view bytes, std::size_t at, std::size_t size) {
  std::uint64_t value = 0;
  for (std::size_t index = 0; index < size && at + index < bytes.size(); ++index) {
    value |= std::uint64_t{static_cast<unsigned char>(bytes[at + index])} << (8 * index);
  }
  return value;
}

// Converting from an absurd rate would take all the memory there is.
void CheckRate(std::uint64_t rate, const std::string& file) {
  if (rate >= 4000 && rate <= 384'000) return;
  throw InputError({file}, "its sample rate is " + std::to_string(rate) + " Hz, and must be from 4,000 to 384,000");
}

double CheckWav(std::string_view bytes, const std::string& file) {
  std::string_view format;
  for (std::uint64_t at = 12; at + 8 <= bytes.size();) {
    const std::string_view name = bytes.substr(static_cast<std::size_t>(at), 4);
    const std::uint64_t size = NumberAt(bytes, static_cast<std::size_t>(at + 4), 4);
    const std::string_view body = bytes.substr(static_cast<std::size_t>(at + 8), static_cast<std::size_t>(size));
    if (name == "fmt ") format = body;
    if (name == "data") {
      constexpr std::uint64_t kUnknownSize = 0x7FFF0000;  // or more, from a program that wrote to a pipe
      if (body.size() < size && size < kUnknownSize) break;
      const std::uint64_t rate = NumberAt(format, 4, 4);
      const std::uint64_t bitsPerFrame = NumberAt(format, 2, 2) * NumberAt(format, 14, 2);
      if (bitsPerFrame == 0)
        throw InputError({file}, "the file is damaged, or compressed in a way that isn't supported");
      CheckRate(rate, file);
      return 8 * static_cast<double>(body.size()) / static_cast<double>(rate * bitsPerFrame);
    }
    at += 8 + size + size % 2;
  }
  throw InputError({file}, kCutShort);
}

// The CRC of a page whose own four bytes for it are 0.
std::uint32_t OggChecksum(std::string_view page) {
  static constexpr auto kTable = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t index = 0; index < table.size(); ++index) {
      table[index] = index << 24;
      for (int bit = 0; bit < 8; ++bit) table[index] = table[index] << 1 ^ (table[index] >> 31 != 0 ? 0x04C11DB7 : 0);
    }
    return table;
  }();
  std::uint32_t crc = 0;
  for (std::size_t at = 0; at < page.size(); ++at) {
    crc = crc << 8 ^ kTable[crc >> 24 ^ (at >= 22 && at < 26 ? 0 : static_cast<unsigned char>(page[at]))];
  }
  return crc;
}

double CheckOgg(std::string_view bytes, const std::string& file) {
  constexpr std::size_t kPageHead = 27;
  constexpr unsigned kLastPage = 4;
  std::uint64_t rate = 0;
  for (std::string_view rest = bytes; rest.size() >= kPageHead;) {
    const std::size_t body = kPageHead + static_cast<unsigned char>(rest[26]);
    std::size_t size = body;
    for (std::size_t at = kPageHead; at < body; ++at) size += static_cast<std::size_t>(NumberAt(rest, at, 1));
    if (size > rest.size()) break;
    if (NumberAt(rest, 22, 4) != OggChecksum(rest.substr(0, size))) {
      throw InputError({file}, "the file is damaged after byte " + std::to_string(bytes.size() - rest.size()));
    }
    if (rate == 0) {
      if (!rest.substr(body).starts_with("\x01vorbis")) throw InputError({file}, "this Ogg file doesn't hold Vorbis");
      rate = NumberAt(rest, body + 12, 4);
      CheckRate(rate, file);
    }
    if ((NumberAt(rest, 5, 1) & kLastPage) != 0)
      return static_cast<double>(NumberAt(rest, 6, 8)) / static_cast<double>(rate);
    rest.remove_prefix(size);
  }
  throw InputError({file}, kCutShort);
}

}  // namespace

double CheckSoundFile(std::string_view bytes, const std::string& file) {
  if (bytes.empty()) throw InputError({file}, "the file is empty");
  if (bytes.starts_with("OggS")) return CheckOgg(bytes, file);
  if (bytes.starts_with("RIFF") && bytes.substr(std::min<std::size_t>(8, bytes.size())).starts_with("WAVE")) {
    return CheckWav(bytes, file);
  }
  const bool isMp3 = bytes.starts_with("ID3") || bytes.starts_with("\xFF\xFB");
  throw InputError({file},
                   isMp3 ? "this is MP3; convert it to WAV or Ogg Vorbis" : "this is neither WAV nor Ogg Vorbis");
}

}  // namespace butai::audio
