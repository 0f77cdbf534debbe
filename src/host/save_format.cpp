#include "host/save_format.hpp"

#include <bit>
#include <cmath>
#include <limits>

#include "host/replay_format.hpp"

namespace butai::host {
namespace {

constexpr std::size_t kSaveChecksumBytes = 4;
constexpr char kSavedNumber = 'N';
constexpr char kSavedText = 'T';

std::uint32_t ChecksumOf(std::string_view bytes) {
  Checksum checksum;
  checksum.Add(bytes);
  return checksum.value;
}

detail::SavedValue ReadSavedValue(ByteReader& body) {
  const auto kind = static_cast<char>(body.Number(1));
  if (kind == kSavedText) return body.Text();
  const auto number = std::bit_cast<double>(body.Number(8));
  if (kind != kSavedNumber || std::isnan(number)) body.Fail();
  return number;
}

}  // namespace

std::string EncodeSave(const SaveContents& save) {
  ByteWriter file{std::string(kSaveMark)};
  file.Number(kSaveFormat, 4).Number(static_cast<std::uint64_t>(save.version), 4).Number(save.values->size(), 4);
  for (const auto& [key, value] : *save.values) {
    file.Text(key);
    if (const auto* text = std::get_if<std::string>(&value)) {
      file.Number(kSavedText, 1).Text(*text);
    } else {
      file.Number(kSavedNumber, 1).Number(std::bit_cast<std::uint64_t>(std::get<double>(value)), 8);
    }
  }
  return std::move(file.Number(ChecksumOf(file.bytes), kSaveChecksumBytes).bytes);
}

SaveContents ParseSave(std::string_view bytes, const std::string& file) {
  if (bytes.empty()) throw InputError({file}, "the save is empty");
  if (!kSaveMark.starts_with(bytes.substr(0, kSaveMark.size()))) {
    throw InputError({file}, "the file doesn't begin as a save does");
  }
  if (bytes.size() < kSaveMark.size() + 4 + kSaveChecksumBytes) throw InputError({file}, "the save is cut short");
  // Every format ends in this checksum, so damage to the format's number can't pass for a later format.
  const std::string_view checked = bytes.substr(0, bytes.size() - kSaveChecksumBytes);
  if (ByteReader(bytes.substr(checked.size())).Number(kSaveChecksumBytes) != ChecksumOf(checked)) {
    throw InputError({file}, "the save is damaged or cut short");
  }

  ByteReader body(checked.substr(kSaveMark.size()));
  const std::uint64_t format = body.Number(4);
  if (format > kSaveFormat) {
    throw LaterSaveFormat({file}, "the save is in format " + std::to_string(format) +
                                      ", from a later version of the game, and this one reads format " +
                                      std::to_string(kSaveFormat));
  }
  const std::uint64_t version = body.Number(4);
  auto values = std::make_shared<detail::SavedValues>();
  std::size_t size = 0;
  for (std::uint64_t left = body.Number(4); left > 0 && !body.HasFailed(); --left) {
    std::string key = body.Text();
    detail::SavedValue value = ReadSavedValue(body);
    size += detail::SavedBytes(key, value);
    if (size > detail::kMaxSavedBytes || !values->emplace(std::move(key), std::move(value)).second) body.Fail();
  }
  if (format == 0 || version == 0 || version > std::numeric_limits<int>::max() || body.HasFailed() || !body.IsAtEnd()) {
    throw InputError({file}, "the save is damaged");
  }
  return {static_cast<int>(version), std::move(values)};
}

}  // namespace butai::host
