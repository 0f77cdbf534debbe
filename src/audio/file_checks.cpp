#include "file_checks.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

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

// SDL accepts any rate, and converting from an extreme one takes all the memory there is.
void CheckRate(std::uint64_t rate, const std::string& file) {
  if (rate >= 4000 && rate <= 384'000) return;
  throw InputError({file}, "its sample rate is " + std::to_string(rate) + " Hz, and must be from 4,000 to 384,000");
}

struct RiffChunk {
  std::string_view body;
  std::uint64_t statedSize = 0;
};

std::optional<RiffChunk> FindChunk(std::string_view wav, std::string_view id) {
  for (std::uint64_t at = 12; at + 8 <= wav.size();) {
    const std::string_view rest = wav.substr(static_cast<std::size_t>(at));
    const std::uint64_t size = NumberAt(rest, 4, 4);
    if (rest.starts_with(id)) return RiffChunk{rest.substr(8, static_cast<std::size_t>(size)), size};
    at += 8 + size + size % 2;
  }
  return std::nullopt;
}

void CheckWav(std::string_view bytes, const std::string& file) {
  constexpr std::uint64_t kUnknownSize = 0x7FFF0000;  // or more, from a program that wrote to a pipe
  const std::optional<RiffChunk> data = FindChunk(bytes, "data");
  if (!data || (data->body.size() < data->statedSize && data->statedSize < kUnknownSize)) {
    throw InputError({file}, kCutShort);
  }
  const std::string_view format = FindChunk(bytes, "fmt ").value_or(RiffChunk{}).body;
  const std::uint64_t channels = NumberAt(format, 2, 2), bits = NumberAt(format, 14, 2);
  if (channels * bits == 0)
    throw InputError({file}, "the file is damaged, or compressed in a way that isn't supported");
  CheckRate(NumberAt(format, 4, 4), file);
}

// A page's CRC, with the four bytes that store it counted as 0. It is not the CRC that zlib computes.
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

void CheckOgg(std::string_view bytes, const std::string& file) {
  constexpr std::size_t kPageHead = 27;
  constexpr unsigned kLastPage = 4;
  for (std::string_view rest = bytes; rest.size() >= kPageHead;) {
    const std::size_t body = kPageHead + static_cast<unsigned char>(rest[26]);
    std::size_t size = body;
    for (std::size_t at = kPageHead; at < body; ++at) size += static_cast<std::size_t>(NumberAt(rest, at, 1));
    if (size > rest.size()) break;
    if (NumberAt(rest, 22, 4) != OggChecksum(rest.substr(0, size))) {
      throw InputError({file}, "the file is damaged after byte " + std::to_string(bytes.size() - rest.size()));
    }
    if (rest.size() == bytes.size()) {
      if (!rest.substr(body).starts_with("\x01vorbis")) throw InputError({file}, "this Ogg file doesn't hold Vorbis");
      CheckRate(NumberAt(rest, body + 12, 4), file);
    }
    if ((NumberAt(rest, 5, 1) & kLastPage) != 0) return;
    rest.remove_prefix(size);
  }
  throw InputError({file}, kCutShort);
}

}  // namespace

void CheckSoundFile(std::string_view bytes, const std::string& file) {
  if (bytes.empty()) throw InputError({file}, "the file is empty");
  if (bytes.starts_with("OggS")) return CheckOgg(bytes, file);
  if (bytes.starts_with("RIFF") && bytes.substr(std::min<std::size_t>(8, bytes.size())).starts_with("WAVE")) {
    return CheckWav(bytes, file);
  }
  const bool isMp3 = bytes.starts_with("ID3") || bytes.starts_with("\xFF\xFB");
  throw InputError({file},
                   isMp3 ? "this is MP3; convert it to WAV or Ogg Vorbis" : "this is neither WAV nor Ogg Vorbis");
}

std::optional<LoopPoints> FindWavLoop(std::string_view wav, std::size_t frames) {
  const std::string_view chunk = FindChunk(wav, "smpl").value_or(RiffChunk{}).body;
  const std::uint64_t loopCount = NumberAt(chunk, 28, 4), direction = NumberAt(chunk, 40, 4);
  const std::uint64_t start = NumberAt(chunk, 44, 4), end = std::min<std::uint64_t>(NumberAt(chunk, 48, 4) + 1, frames);
  const std::uint64_t playCount = NumberAt(chunk, 56, 4);  // 0 is for ever
  if (chunk.size() < 60 || loopCount == 0 || direction != 0 || playCount != 0 || start >= end) return std::nullopt;
  return LoopPoints{static_cast<std::size_t>(start), static_cast<std::size_t>(end)};
}

}  // namespace butai::audio
