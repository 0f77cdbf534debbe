#include "text/table.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "separator.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace butai::text {
namespace {

constexpr int kMaxTitleRows = 20;
constexpr std::size_t kMaxFields = 16384;  // as in Excel

// "1,234" means 1234 in Japan, and 1.234 in Germany.
bool MayGroupThousands(std::string_view number, char mark) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  const std::size_t at = number.find(mark);
  return at >= 1 && at <= 3 && number.size() == at + 4 && number[0] != '0' &&
         std::all_of(number.begin() + at + 1, number.end(), IsDigit);
}

std::optional<double> ParseWithDecimalComma(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos || comma + 1 == text.size()) return std::nullopt;
  std::string withPoint(text);
  withPoint[comma] = '.';
  return ParseNumber(withPoint);
}

// Where spaces, tabs or semicolons separate the words, a comma between digits is a decimal comma.
bool CommasSeparateWords(std::string_view line) {
  line = Trim(line.substr(0, line.find('#')));
  const std::size_t first = line.find_first_of(" \t;,");
  return first != std::string_view::npos && Trim(line.substr(first)).starts_with(',');
}

}  // namespace

Table::Table(std::string bytes, const std::string& file, Layout layout, const DecodeOptions& options)
    : Table(DecodedText{Decode(std::move(bytes), file, options)}, file, layout, options.warn) {}

Table::Table(DecodedText decoded, std::string file, Layout layout, WarningSink warn)
    : file_(std::move(file)), text_(std::move(decoded.text)), layout_(layout), warn_(std::move(warn)) {
  Field first;
  NextLine(first);
  if (const std::optional<char> declared = DeclaredSeparator(first.text)) {
    separator_ = *declared;
    start_ = cursor_;
  } else if (layout == Layout::Cells) {
    separator_ = GuessSeparator(text_);
  }
  cursor_ = start_;
}

bool Table::NextLine(Field& line) {
  if (cursor_.offset >= text_.size()) return false;
  const std::string_view rest = std::string_view(text_).substr(cursor_.offset);
  line = {rest.substr(0, rest.find('\n')), cursor_.line, 1};
  cursor_ = {cursor_.offset + line.text.size() + 1, cursor_.line + 1, cursor_.index + 1};
  return true;
}

bool Table::Next(Row& row) {
  row.fields.clear();
  while (row.fields.empty() && cursor_.offset < text_.size()) {
    row.line = cursor_.line;
    row.index = cursor_.index;
    if (layout_ == Layout::Cells) {
      ReadCells(row);
    } else {
      ReadWords(row);
    }
  }
  return !row.fields.empty();
}

bool Table::SkipTitle(const std::function<bool(const Row&)>& startsData) {
  const Cursor top = cursor_;
  Row row;
  for (int skipped = 0; skipped <= kMaxTitleRows; ++skipped) {
    const Cursor before = cursor_;
    if (!Next(row)) break;
    if (startsData(row)) {
      cursor_ = before;
      return true;
    }
  }
  cursor_ = top;
  return false;
}

void Table::Add(Row& row, const Field& field) const {
  if (row.size() == kMaxFields) Fail(field, "the row is longer than the limit of 16,384 columns");
  row.fields.push_back(field);
}

void Table::ReadCells(Row& row) {
  std::size_t& at = cursor_.offset;
  int column = 1;
  for (;; ++column) {
    Field cell{{}, cursor_.line, column};
    while (text_[at] == ' ' && separator_ != ' ') ++at;
    if (text_[at] == '"') {
      cell.text = Trim(ReadQuotedCell(cell));
    } else {
      const std::size_t start = at;
      while (at < text_.size() && text_[at] != separator_ && text_[at] != '\n') ++at;
      cell.text = Trim(std::string_view(text_).substr(start, at - start));
    }
    if (!cell.text.empty()) {
      while (static_cast<int>(row.size()) + 1 < column) Add(row, {{}, cell.line, static_cast<int>(row.size()) + 1});
      Add(row, cell);
    }
    if (text_[at++] != separator_) break;
  }
  row.endColumn = static_cast<int>(row.size()) + 1;
  ++cursor_.line;
  if (column > 1 || !row.fields.empty()) ++cursor_.index;
}

// Leaves the cursor on the separator or line end after the cell.
std::string_view Table::ReadQuotedCell(const Field& cell) {
  const std::string_view all = text_;
  const std::size_t open = cursor_.offset;
  std::size_t close = all.find('"', open + 1);
  while (close != std::string_view::npos && text_[close + 1] == '"') close = all.find('"', close + 2);
  if (close == std::string_view::npos)
    Fail(cell, "the quote before " + Quote(all.substr(open + 1)) + " is never closed");

  std::size_t end = close + 1;
  while (end < all.size() && all[end] != separator_ && all[end] != '\n') ++end;
  const std::string_view inside = all.substr(open + 1, close - open - 1);
  if (!Trim(all.substr(close + 1, end - close - 1)).empty()) {
    // In `"Big" box` the quotes are part of the text.
    if (inside.find_first_of(std::string{separator_, '\n'}) != std::string_view::npos) {
      Fail(cell, "text follows the closing quote in " + Quote(all.substr(open, end - open)) +
                     "; is a quote missing, or one inside the cell not doubled?");
    }
    cursor_.offset = end;
    return all.substr(open, end - open);
  }
  cursor_.offset = end;
  cursor_.line += static_cast<int>(std::count(inside.begin(), inside.end(), '\n'));
  if (inside.find('"') == std::string_view::npos) return inside;
  std::string& plain = unescaped_.emplace_back();
  for (std::size_t i = 0; i < inside.size(); i += inside[i] == '"' ? 2 : 1) plain += inside[i];
  return plain;
}

void Table::ReadWords(Row& row) {
  Field whole;
  NextLine(whole);
  std::string_view line = Trim(whole.text);
  // A spreadsheet quotes a line whole if it is one cell that holds a separator.
  if (line.starts_with('"') && line.find('"', 1) == line.find_last_not_of(",;\t") && line.find('"', 1) < line.size()) {
    line = line.substr(1, line.find('"', 1) - 1);
  }
  const bool commasSeparate = CommasSeparateWords(line);
  const auto separatorSizeAt = [&](std::size_t at) -> std::size_t {
    if (line[at] != ',') return line[at] == ';' ? 1 : LeadingSpace(line.substr(at));
    const bool decimal =
        !commasSeparate && at > 0 && at + 1 < line.size() && IsDigit(line[at - 1]) && IsDigit(line[at + 1]);
    return decimal ? 0 : 1;
  };

  std::size_t counted = 0;
  int column = 1;
  for (std::size_t at = 0; at < line.size();) {
    if (const std::size_t gap = separatorSizeAt(at)) {
      at += gap;
      continue;
    }
    const std::size_t start = at;
    const std::size_t close = line[at] == '"' ? line.find('"', at + 1) : std::string_view::npos;
    if (close != std::string_view::npos) at = close;
    do ++at;
    while (at < line.size() && separatorSizeAt(at) == 0 && line[at] != '#');
    std::string_view word = line.substr(start, at - start);
    if (close != std::string_view::npos && at == close + 1) word = Trim(word.substr(1, word.size() - 2));
    if (word.starts_with('#')) break;
    if (word.empty()) continue;
    const auto offset = static_cast<std::size_t>(word.data() - whole.text.data());
    column += static_cast<int>(CountCodePoints(whole.text.substr(counted, offset - counted)));
    counted = offset;
    Add(row, {word, whole.line, column});
    row.endColumn = column + static_cast<int>(CountCodePoints(word));
  }
}

bool Table::AnyField(const std::function<bool(const Field&)>& matches) {
  const Cursor resume = std::exchange(cursor_, start_);
  bool found = false;
  for (Row row; !found && Next(row);) found = std::any_of(row.fields.begin(), row.fields.end(), matches);
  cursor_ = resume;
  return found;
}

bool Table::HasDecimalPoints() {
  if (!decimalPoints_) {
    decimalPoints_ = AnyField(
        [](const Field& field) { return field.text.find('.') != std::string_view::npos && ParseNumber(field.text); });
  }
  return *decimalPoints_;
}

bool Table::HasClearDecimals(char mark) {
  std::optional<bool>& found = mark == ',' ? clearDecimalCommas_ : clearDecimalPoints_;
  if (found) return *found;
  // This saves a pass over the usual file: a cell can hold the separator only inside quotes.
  const bool possible = layout_ != Layout::Cells || mark != separator_ || text_.find('"') != std::string::npos;
  const auto isClearDecimal = [&](const Field& field) {
    return field.text.find(mark) != std::string_view::npos && !MayGroupThousands(field.text, mark) &&
           (mark == ',' ? ParseWithDecimalComma(field.text) : ParseNumber(field.text));
  };
  found = possible && AnyField(isClearDecimal);
  return *found;
}

void Table::WarnIfAmbiguous(const Field& number, bool mustBeWhole) {
  const bool hasPoint = MayGroupThousands(number.text, '.');
  if ((!hasPoint && !MayGroupThousands(number.text, ',')) || warnedColumns_.contains(number.column)) return;
  const char mark = hasPoint ? '.' : ',';
  // Semicolons suggest a country that writes 1200 as "1.200". Few people write decimals in a whole number.
  const bool suspect = mustBeWhole || (hasPoint && separator_ == ';');
  const bool ambiguous = HasClearDecimals(hasPoint ? ',' : '.') || (suspect && !HasClearDecimals(mark));
  const std::optional<double> value = ambiguous ? FindNumber(number.text) : std::nullopt;
  if (!value) return;

  warnedColumns_.insert(number.column);
  std::string whole(number.text);
  std::erase(whole, mark);
  warn_(Where(number), Quote(number.text) + " is read as " + FormatNumber(*value) + ", but may mean " + whole +
                           "; write such numbers with no thousands separator, and with one kind of decimal mark");
}

std::optional<double> Table::FindNumber(std::string_view text) {
  if (text.find(',') == std::string_view::npos) return ParseNumber(text);
  if (MayGroupThousands(text, ',') && !UsesDecimalCommas()) return std::nullopt;
  return ParseWithDecimalComma(text);
}

double Table::Number(const Field& field, std::string_view what) {
  if (const std::optional<double> value = FindNumber(field.text)) {
    WarnIfAmbiguous(field);
    return *value;
  }
  if (field.text.empty()) Fail(field, std::string(what) + " is missing");
  Fail(field, std::string(what) + " is " + Quote(field.text) +
                  (MayGroupThousands(field.text, ',')
                       ? ", which is ambiguous: write it with a decimal point, or with no thousands separator"
                       : ", which is not a number"));
}

std::int64_t Table::Integer(const Field& field, std::string_view what, std::int64_t low, std::int64_t high) {
  std::optional<std::int64_t> value = ParseInteger(field.text);
  if (!value) value = ParseInteger(FormatNumber(Number(field, what)));
  if (value && *value >= low && *value <= high) {
    WarnIfAmbiguous(field, true);
    return *value;
  }
  Fail(field, std::string(what) + " is " + Quote(field.text) + ", but must be a whole number from " +
                  std::to_string(low) + " to " + std::to_string(high));
}

void Table::Fail(const Field& field, const std::string& cause) const { throw InputError(Where(field), cause); }

void Table::RefuseExtra(const Row& row, std::size_t count) const {
  if (row.size() > count) Fail(row[count], "the line should end before " + Quote(row[count].text));
}

}  // namespace butai::text
