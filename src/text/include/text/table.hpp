// The reader for all text in rows: spreadsheets, maps, scenarios and input scripts.
//
//   text::Table table(platform::ReadFile(path), path, text::Layout::Words);
//   table.SkipTitle([](const text::Row& row) { return text::IsDigit(row[0].text[0]); });
//   for (text::Row row; table.Next(row);) ticks.push_back(table.Integer(row[0], "the tick", 0, kMaxTick));
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/input_error.hpp"
#include "text/decode.hpp"

namespace butai::text {

enum class Layout {
  /// CSV, with its separator found from the text or from Excel's `sep=` line. A column is a cell's number.
  Cells,
  /// Words between spaces, tabs, commas or semicolons, never empty; `#` starts a comment. A column counts characters.
  Words,
};

/// A cell or word without its quotes or the spaces around it. The text lasts as long as its table.
struct Field {
  std::string_view text{};
  int line = 0;
  int column = 0;
};

/// A row that isn't blank, without the empty cells at its end.
struct Row {
  std::vector<Field> fields{};
  int line = 0;
  int index = 0;      // counts rows from 0: those of empty cells too, but not empty lines
  int endColumn = 0;  // just past the last field

  [[nodiscard]] std::size_t size() const { return fields.size(); }
  /// The index of the first field that isn't empty.
  [[nodiscard]] std::size_t FirstFilled() const {
    std::size_t first = 0;
    while (first < size() && fields[first].text.empty()) ++first;
    return first;
  }
  /// Past the end, an empty field.
  Field operator[](std::size_t i) const { return i < size() ? fields[i] : Field{{}, line, endColumn}; }
};

struct DecodedText {
  std::string text;
};

/// Reads a file row by row. Every failure is an InputError that names the place and quotes the value.
class Table {
 public:
  /// `bytes` are as the file holds them; `file` names it in errors.
  Table(std::string bytes, const std::string& file, Layout layout, const DecodeOptions& options = {});
  /// For text that has been through Decode.
  Table(DecodedText decoded, std::string file, Layout layout, WarningSink warn);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  /// Gives the next row that isn't blank; false at the end.
  bool Next(Row& row);
  /// Moves to the first row that `startsData`, and returns true. If the first 21 rows have none, it does not move.
  bool SkipTitle(const std::function<bool(const Row&)>& startsData);

  /// A position for Seek.
  struct Cursor {
    std::size_t offset = 0;
    int line = 1;
    int index = 0;
  };
  [[nodiscard]] Cursor Tell() const { return cursor_; }
  void Seek(Cursor cursor) { cursor_ = cursor; }
  /// The next whole line, even a blank one, without splitting it; false at the end.
  bool NextLine(Field& line);

  /// The field as a finite number, with a decimal point or comma. `what` names it in errors: "the tick".
  double Number(const Field& field, std::string_view what);
  /// The same, but nothing in place of an error or a warning.
  std::optional<double> FindNumber(std::string_view text);
  /// Warns, once for each column, if a number such as "1.200" may have a thousands separator and not decimals.
  /// Number and Integer call it.
  void WarnIfAmbiguous(const Field& number, bool mustBeWhole = false);
  /// True if some number in the file has a point.
  bool HasDecimalPoints();
  /// The field as a whole number from `low` to `high`.
  std::int64_t Integer(const Field& field, std::string_view what, std::int64_t low, std::int64_t high);
  int Int(const Field& field, std::string_view what, int low, int high) {
    return static_cast<int>(Integer(field, what, low, high));
  }

  [[nodiscard]] char Separator() const { return separator_; }
  [[nodiscard]] const std::string& File() const { return file_; }
  [[nodiscard]] SourcePosition Where(const Field& field) const { return {file_, field.line, field.column}; }
  [[noreturn]] void Fail(const Field& field, const std::string& cause) const;
  /// Fails if the row has more than `count` fields.
  void RefuseExtra(const Row& row, std::size_t count) const;

 private:
  void ReadCells(Row& row);
  std::string_view ReadQuotedCell(const Field& cell);
  void ReadWords(Row& row);
  void Add(Row& row, const Field& field) const;
  bool AnyField(const std::function<bool(const Field&)>& matches);
  // True if some number has this decimal mark where it can't be a thousands separator.
  bool HasClearDecimals(char mark);
  bool UsesDecimalCommas() { return separator_ == ';' || HasClearDecimals(','); }

  std::string file_;
  std::string text_;
  Layout layout_;
  char separator_ = ',';
  Cursor start_;
  Cursor cursor_;
  std::deque<std::string> unescaped_;
  std::optional<bool> decimalPoints_;
  std::optional<bool> clearDecimalCommas_;
  std::optional<bool> clearDecimalPoints_;
  WarningSink warn_;
  std::set<int> warnedColumns_;
};

}  // namespace butai::text
