#include "text/decode.hpp"

#include <algorithm>
#include <optional>

#include "platform/encoding.hpp"
#include "platform/files.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace butai::text {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

void UnifyLineEnds(std::string& text) {
  std::size_t out = text.find('\r');
  if (out == std::string::npos) return;
  for (std::size_t in = out; in < text.size(); ++in) {
    if (text[in] != '\r') {
      text[out++] = text[in];
      continue;
    }
    // CR CR LF is what CR LF becomes when a Windows program writes it in text mode.
    const std::string_view rest = std::string_view(text).substr(in);
    in += rest.starts_with("\r\r\n") ? 2 : rest.starts_with("\r\n") ? 1 : 0;
    text[out++] = '\n';
  }
  text.resize(out);
}

SourcePosition PositionAfter(std::string_view start, const std::string& file) {
  std::string text(start);
  UnifyLineEnds(text);
  return Locator(text, file).At(text.size());
}

[[noreturn]] void FailAfter(std::string_view goodText, const std::string& file, const std::string& cause) {
  throw InputError(PositionAfter(goodText, file), cause);
}

platform::Converted Convert(std::string_view bytes, const std::string& encoding, const std::string& file) {
  if (std::optional<platform::Converted> converted = platform::ConvertToUtf8(bytes, encoding))
    return *std::move(converted);
  throw InputError({file}, "there is no encoding " + Quote(encoding) +
                               " on this system; give a name such as UTF-8, CP932, WINDOWS-1252 or UTF-16LE");
}

void RefuseKnownBinary(std::string_view bytes, const std::string& file) {
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw InputError({file}, "this is a workbook or an archive, not text; in a spreadsheet, choose Save As and CSV");
  }
  if (bytes.starts_with("\x1F\x8B")) throw InputError({file}, "this is a gzip archive, not text; unpack it first");
  if (bytes.starts_with("\x89PNG")) throw InputError({file}, "this is a PNG picture, not text");
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
    throw InputError({file}, "UTF-32 is not supported; save the file as UTF-8");
  }
}

// The encoding that a byte-order mark names, or empty.
std::string EncodingOfMark(std::string_view bytes) {
  if (bytes.starts_with(kUtf8Mark)) return "UTF-8";
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  return bytes.starts_with("\xFE\xFF") ? "UTF-16BE" : "";
}

// Release 0.1 read UTF-16 with no mark. Each of its ASCII characters has a zero byte, always on the same side.
std::string EncodingOfUnmarkedUtf16(std::string_view bytes) {
  constexpr std::size_t kSampleBytes = 4096;
  bytes = bytes.substr(0, kSampleBytes);
  std::size_t zeros[2] = {};
  for (std::size_t i = 0; i < bytes.size(); ++i) zeros[i % 2] += static_cast<std::size_t>(bytes[i] == 0);
  for (const int side : {0, 1}) {
    if (zeros[side] > bytes.size() / 8 && zeros[side] > 8 * zeros[1 - side]) return side == 1 ? "UTF-16LE" : "UTF-16BE";
  }
  return "";
}

// Chooses CP932 or WINDOWS-1252 as release 0.1 did, so that its files open with the same text. Empty if neither fits.
// NEVER ADD TO THIS FUNCTION: any change gives some old file a different text. For a wrong guess, name the encoding.
std::string GuessLegacyEncoding(std::string_view bytes) {
  const auto byteAt = [&](std::size_t at) { return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0; };
  const auto isLetter = [&](std::size_t at) { return at < bytes.size() && IsLetter(bytes[at]); };
  const auto fits = [&](const char* encoding) { return Convert(bytes, encoding, "").bytesRead == bytes.size(); };
  bool onlyAccents = true;  // one or two bytes from 0xA0 up, beside an ASCII letter
  std::size_t longestRun = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const std::size_t start = at;
    for (; byteAt(at) >= 0x80; ++at) onlyAccents = onlyAccents && byteAt(at) >= 0xA0;
    if (at > start && !isLetter(start - 1) && !isLetter(at)) onlyAccents = false;
    longestRun = std::max(longestRun, at - start);
  }
  if (!(onlyAccents && longestRun <= 2) && fits("CP932")) return "CP932";
  return longestRun <= 3 && fits("WINDOWS-1252") ? "WINDOWS-1252" : "";
}

// Other encodings seldom form valid UTF-8, so a file that is mostly valid is damaged UTF-8.
bool IsMostlyUtf8(std::string_view bytes) {
  constexpr std::size_t kMinGoodBytes = 12;
  constexpr std::size_t kGoodBytesPerBadByte = 4;
  std::size_t good = 0;
  std::size_t bad = 0;
  while (!bytes.empty()) {
    const std::size_t size = FirstCodePoint(bytes).size;
    good += size > 1 ? size : 0;
    bad += size == 0 ? 1 : 0;
    bytes.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return good >= kMinGoodBytes && good > kGoodBytesPerBadByte * bad;
}

void RefuseZeroByte(std::string_view text, const std::string& file, std::string_view advice = {}) {
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    FailAfter(text.substr(0, zero), file, std::string("this isn't a text file: it holds a zero byte").append(advice));
  }
}

// `advice` ends the message of an error.
std::string ConvertAll(std::string_view bytes, const std::string& encoding, const std::string& file,
                       std::string_view advice = {}) {
  platform::Converted converted = Convert(bytes, encoding, file);
  RefuseZeroByte(converted.text, file, advice);
  const std::string_view rest = bytes.substr(converted.bytesRead);
  // glibc's iconv lets code points past U+10FFFF through.
  const std::string_view valid = std::string_view(converted.text).substr(0, ValidUtf8Prefix(converted.text));
  if (rest.empty() && valid.size() == converted.text.size()) return std::move(converted.text);
  const bool isUtf16 = encoding.starts_with("UTF-16");
  std::string cause = "the " + (isUtf16 ? "UTF-16" : encoding) + " text is ";
  if (isUtf16 && rest.size() == 1) {
    cause += "cut short in the middle of a character";
  } else {
    cause += isUtf16 || rest.empty() ? "damaged here" : "damaged at the byte " + Quote(rest.substr(0, 1));
  }
  FailAfter(valid, file, cause.append(advice));
}

// For bytes that stop being UTF-8 after `valid`.
std::string ConvertLegacy(std::string_view bytes, std::string_view valid, const std::string& file,
                          const DecodeOptions& options) {
  std::string advice = "save the file as UTF-8";
  if (!options.optionName.empty()) advice.append(", or name its encoding with ").append(options.optionName);
  const std::string encoding = GuessLegacyEncoding(bytes);
  if (encoding.empty()) {
    FailAfter(valid, file,
              "from the byte " + Quote(bytes.substr(valid.size(), 1)) +
                  " on, this isn't UTF-8, UTF-16 or Shift-JIS text; " + advice);
  }
  std::string text = ConvertAll(bytes, encoding, file);

  // The warning quotes the first text that is not ASCII, so that the user can judge the guess.
  const auto isAscii = [](char byte) { return (byte & 0x80) == 0; };
  const std::size_t first = std::find_if_not(text.begin(), text.end(), isAscii) - text.begin();
  const std::string_view before = std::string_view(text).substr(0, first);
  constexpr std::string_view kWordEnds = ",;\t\r\n\"<>";
  constexpr std::size_t kMaxBytesBefore = 20;
  const std::size_t start = std::max(before.find_last_of(kWordEnds) + 1, first - std::min(first, kMaxBytesBefore));
  const std::string example = text.substr(start, text.find_first_of(kWordEnds, first) - start);
  const std::string warning = "the file isn't UTF-8, so its encoding is assumed to be " + encoding +
                              (encoding == "CP932" ? " (Shift-JIS)" : "") + ", which gives " + Quote(example) +
                              "; to be sure, " + advice;
  options.warn(PositionAfter(before, file), warning);
  return text;
}

std::string ToUtf8Text(std::string bytes, const std::string& file, const DecodeOptions& options) {
  if (!options.encoding.empty()) Convert({}, options.encoding, file);  // A wrong name is an error even if it is unused.
  const std::string marked = EncodingOfMark(bytes);
  if (!marked.empty()) return ConvertAll(bytes, marked, file);

  const auto isUtf8 = [&] { return bytes.find('\0') == std::string::npos && ValidUtf8Prefix(bytes) == bytes.size(); };
  if (!options.encoding.empty() && !(options.prefersUtf8 && isUtf8())) {
    std::string advice = "; is " + options.encoding + " the right encoding?";
    if (Fold(options.encoding).ends_with("jis")) advice += " The Shift-JIS of Windows is named CP932";
    return ConvertAll(bytes, options.encoding, file, advice);
  }
  if (const std::string utf16 = EncodingOfUnmarkedUtf16(bytes); !utf16.empty()) return ConvertAll(bytes, utf16, file);

  RefuseZeroByte(bytes, file);
  const std::string_view valid = std::string_view(bytes).substr(0, ValidUtf8Prefix(bytes));
  if (valid.size() == bytes.size()) return bytes;
  return IsMostlyUtf8(bytes) ? ConvertAll(bytes, "UTF-8", file) : ConvertLegacy(bytes, valid, file, options);
}

}  // namespace

std::string Decode(std::string bytes, const std::string& file, const DecodeOptions& options) {
  if (bytes.size() > platform::kMaxFileBytes) throw InputError({file}, "the file is larger than the limit of 256 MB");
  RefuseKnownBinary(bytes, file);
  std::string text = ToUtf8Text(std::move(bytes), file, options);

  std::size_t marks = 0;
  while (text.compare(marks, kUtf8Mark.size(), kUtf8Mark) == 0) marks += kUtf8Mark.size();
  text.erase(0, marks);
  while (text.ends_with('\x1A')) text.pop_back();  // DOS's end of file, which `copy` still appends
  UnifyLineEnds(text);
  return text;
}

const SourcePosition& Locator::At(std::size_t offset) {
  offset = std::min(offset, text_.size());
  const std::size_t from = std::min(offset, offset_);
  const std::string_view between = text_.substr(from, std::max(offset, offset_) - from);
  const auto lines = static_cast<int>(std::count(between.begin(), between.end(), '\n'));
  const int direction = offset >= offset_ ? 1 : -1;
  where_.line += direction * lines;
  if (lines == 0) {
    where_.column += direction * static_cast<int>(CountCodePoints(between));
  } else {
    const std::string_view before = text_.substr(0, offset);
    where_.column = 1 + static_cast<int>(CountCodePoints(before.substr(before.rfind('\n') + 1)));
  }
  offset_ = offset;
  return where_;
}

}  // namespace butai::text
