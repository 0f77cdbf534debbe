#include "text/decode.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>

#include "platform/encoding.hpp"
#include "platform/files.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace butai::text {
namespace {

using namespace std::string_view_literals;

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

[[noreturn]] void FailAfter(std::string goodText, const std::string& file, const std::string& cause) {
  UnifyLineEnds(goodText);
  throw InputError(Locator(goodText, file).At(goodText.size()), cause);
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

enum class ByteOrder { Little, Big };

// Without a mark, UTF-16 shows in the zero halves of its ASCII characters, which all stand on one side.
std::optional<ByteOrder> Utf16Order(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return ByteOrder::Little;
  if (bytes.starts_with("\xFE\xFF")) return ByteOrder::Big;
  bytes = bytes.substr(0, 4096);
  std::size_t zeros[2] = {};
  for (std::size_t i = 0; i < bytes.size(); ++i) zeros[i % 2] += static_cast<std::size_t>(bytes[i] == 0);
  for (const int side : {0, 1}) {
    if (zeros[side] > bytes.size() / 8 && zeros[side] > 8 * zeros[1 - side]) {
      return side == 1 ? ByteOrder::Little : ByteOrder::Big;
    }
  }
  return std::nullopt;
}

std::string FromUtf16(std::string_view bytes, ByteOrder order, const std::string& file) {
  const auto unit = [&](std::size_t at) -> char32_t {
    const char32_t first = static_cast<unsigned char>(bytes[at]);
    const char32_t second = static_cast<unsigned char>(bytes[at + 1]);
    return order == ByteOrder::Big ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  text.reserve(bytes.size() / 2);
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t value = unit(at);
    if ((value & 0xFC00) == 0xD800 && at + 3 < bytes.size() && (unit(at + 2) & 0xFC00) == 0xDC00) {
      at += 2;
      value = 0x10000 + ((value & 0x3FF) << 10 | (unit(at) & 0x3FF));
    } else if ((value & 0xF800) == 0xD800) {
      FailAfter(text, file, "the UTF-16 text is damaged here");
    }
    AppendCodePoint(text, value);
  }
  if (bytes.size() % 2 != 0) FailAfter(text, file, "the UTF-16 text is cut short in the middle of a character");
  return text;
}

std::size_t ValidUtf8Prefix(std::string_view bytes) {
  std::size_t at = 0;
  while (at < bytes.size()) {
    std::uint64_t eight = ~0ULL;
    if (bytes.size() - at >= sizeof eight) std::memcpy(&eight, &bytes[at], sizeof eight);
    const bool allAscii = (eight & 0x8080808080808080) == 0;
    const std::size_t size = allAscii ? sizeof eight : FirstCodePoint(bytes.substr(at)).size;
    if (size == 0) break;
    at += size;
  }
  return at;
}

bool IsHigh(char byte) { return (byte & 0x80) != 0; }

// Accented letters stand alone or in pairs among ASCII letters, and lie above Shift-JIS's common lead bytes.
bool LooksWestern(std::string_view bytes) {
  const auto isLetter = [&](std::size_t at) { return at < bytes.size() && IsLetter(bytes[at]); };
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const std::size_t start = at;
    for (; at < bytes.size() && IsHigh(bytes[at]); ++at) {
      if (static_cast<unsigned char>(bytes[at]) < 0xA0 || at - start >= 2) return false;
    }
    if (at > start && !isLetter(start - 1) && !isLetter(at)) return false;
  }
  return true;
}

bool HasLongHighRun(std::string_view bytes) {
  int run = 0;
  return std::any_of(bytes.begin(), bytes.end(), [&](char byte) { return (run = IsHigh(byte) ? run + 1 : 0) > 3; });
}

// Legacy text seldom passes for UTF-8 for long, so a file that mostly does is UTF-8 with damage.
bool IsMostlyUtf8(std::string_view bytes) {
  std::size_t good = 0;
  std::size_t bad = 0;
  while (!bytes.empty()) {
    const std::size_t size = FirstCodePoint(bytes).size;
    good += size > 1 ? size : 0;
    bad += size == 0 ? 1 : 0;
    bytes.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return good >= 12 && good > 4 * bad;
}

std::string FromBytes(std::string bytes, const std::string& file) {
  const std::size_t valid = ValidUtf8Prefix(bytes);
  if (valid == bytes.size()) return bytes;
  const std::string value = Quote(bytes.substr(valid, 1));
  if (bytes.starts_with("\xEF\xBB\xBF") || IsMostlyUtf8(bytes)) {
    FailAfter(bytes.substr(0, valid), file, "the UTF-8 text is damaged at the byte " + value);
  }
  std::optional<std::string> text;
  if (!LooksWestern(bytes)) text = platform::FromCodePage(bytes, platform::CodePage::ShiftJis);
  if (!text && !HasLongHighRun(bytes)) text = platform::FromCodePage(bytes, platform::CodePage::Western);
  if (text) return *std::move(text);
  FailAfter(bytes.substr(0, valid), file,
            "from the byte " + value + " on, this isn't UTF-8, UTF-16 or Shift-JIS text; save the file as UTF-8");
}

}  // namespace

std::string Decode(std::string bytes, const std::string& file) {
  if (bytes.size() > platform::kMaxFileBytes) throw InputError({file}, "the file is larger than the limit of 256 MB");
  RefuseKnownBinary(bytes, file);
  const std::optional<ByteOrder> order = Utf16Order(bytes);
  if (order) bytes = FromUtf16(bytes, *order, file);
  if (const std::size_t zero = bytes.find('\0'); zero != std::string::npos) {
    FailAfter(bytes.substr(0, zero), file, "this isn't a text file: it holds a zero byte");
  }
  std::string text = order ? std::move(bytes) : FromBytes(std::move(bytes), file);

  std::size_t marks = 0;
  while (text.compare(marks, 3, "\xEF\xBB\xBF") == 0) marks += 3;
  text.erase(0, marks);
  if (text.ends_with('\x1A')) text.pop_back();  // DOS's end of file, which `copy` still appends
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
