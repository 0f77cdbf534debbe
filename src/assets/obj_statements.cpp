#include "obj_statements.hpp"

#include <algorithm>
#include <cmath>

#include "text/decode.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace butai::assets {
namespace {

// In bytes. Japanese input methods type full-width spaces.
std::size_t SpaceAt(std::string_view text, std::size_t at) {
  if (text[at] == ' ' || text[at] == '\t') return 1;
  return (text[at] & 0x80) != 0 ? text::LeadingSpace(text.substr(at)) : 0;
}

}  // namespace

std::size_t ObjStatements::LineEnd(std::size_t from) const { return std::min(text_.find('\n', from), text_.size()); }

void ObjStatements::SkipSpaces() {
  while (at_ < text_.size()) {
    const bool joins = JoinsLines(at_);
    const std::size_t size = joins ? 2 : SpaceAt(text_, at_);
    if (size == 0) return;
    at_ += size;
    line_ += joins ? 1 : 0;
  }
}

std::string_view ObjStatements::Next() {
  // Word by word only if the line may be joined to the next, since most statements are skipped in most passes.
  if (const std::size_t end = LineEnd(at_); keywordLine_ > 0 && text_[end - 1] != '\\') at_ = end;
  while (keywordLine_ > 0 && !Word().empty()) {
  }
  for (;; ++at_, ++line_) {
    const std::string_view keyword = Word();
    keywordLine_ = line_;
    if (!keyword.empty() || at_ == text_.size()) return keyword;
  }
}

std::string_view ObjStatements::Word() {
  SkipSpaces();
  if (at_ < text_.size() && text_[at_] == '#') at_ = LineEnd(at_);
  const std::size_t start = at_;
  // Nearly all of a large file is numbers, which need none of the checks below.
  const auto isPlain = [](char c) { return c >= '-' && c <= '9'; };
  at_ = static_cast<std::size_t>(std::find_if_not(text_.begin() + at_, text_.end(), isPlain) - text_.begin());
  while (at_ < text_.size() && text_[at_] != '\n' && SpaceAt(text_, at_) == 0 && !JoinsLines(at_)) ++at_;
  return text_.substr(start, at_ - start);
}

std::string_view ObjStatements::Rest() {
  SkipSpaces();
  const std::size_t start = at_;
  at_ = LineEnd(at_);
  return text::Trim(text_.substr(start, at_ - start));
}

float ObjStatements::Number(std::string_view word, float limit) const {
  if (word.empty()) Fail(word, "the line ends where a number belongs");
  const std::optional<double> number = text::ParseNumber(word);
  if (!number) Fail(word, text::Quote(word) + " is not a number");
  if (std::abs(*number) > limit) Fail(word, text::Quote(word) + " is past the limit of " + text::FormatNumber(limit));
  return static_cast<float>(*number);
}

void ObjStatements::Fail(std::string_view word, const std::string& cause) const {
  throw InputError(text::Locator(text_, file_).At(static_cast<std::size_t>(word.data() - text_.data())), cause);
}

}  // namespace butai::assets
