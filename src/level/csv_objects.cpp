#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "csv.hpp"
#include "csv_columns.hpp"
#include "text/strings.hpp"

namespace butai::level {
namespace {

bool IsTotal(std::string_view kind) {
  return text::EqualsIgnoringCase(kind, "total") || text::EqualsIgnoringCase(kind, "grand total") || kind == "合計" ||
         kind == "総計";
}

class ObjectRowReader {
 public:
  ObjectRowReader(ReadContext& context, text::Table& table, Columns columns)
      : context_(context), table_(table), columns_(std::move(columns)) {}

  void ReadAll() {
    const text::Table::Cursor first = table_.Tell();
    text::Row row;
    std::size_t count = 0;
    while (NextObject(row)) {
      if (++count > kMaxObjects) CheckObjectCount(count, table_.Where(row[0]));
    }
    if (count == 0) context_.Warn({table_.File(), first.line, 1}, "the table has a header, but no objects");
    context_.level.objects.reserve(count);
    table_.Seek(first);
    while (NextObject(row)) {
      const text::Field kind = row[columns_.kind];
      if (IsTotal(kind.text)) {
        context_.Warn(table_.Where(kind), "the row " + text::Quote(kind.text) + " is taken for a sum, and left out");
      } else {
        context_.AddObject(ReadObject(row));
      }
    }
  }

 private:
  bool NextObject(text::Row& row) {
    while (table_.Next(row)) {
      if (!IsComment(row) && !RepeatsHeader(row)) return true;
    }
    return false;
  }

  // A first column of colours may start with # too.
  [[nodiscard]] bool IsComment(const text::Row& row) const {
    const std::string_view first = row[0].text;
    const bool marked = first.starts_with("//") || (first.starts_with('#') && !IsSpreadsheetError(first));
    return marked && (columns_.kind == 0 || first.find(' ') != std::string_view::npos || row.size() == 1);
  }

  [[nodiscard]] bool RepeatsHeader(const text::Row& row) const {
    return std::equal(row.fields.begin(), row.fields.end(), columns_.headings.begin(), columns_.headings.end(),
                      [](const text::Field& cell, const std::string& heading) { return cell.text == heading; });
  }

  Object ReadObject(const text::Row& row) {
    const text::Field kind = CellAt(row, columns_.kind);
    if (kind.text.empty())
      table_.Fail(kind, "the kind is missing from a row that holds " + text::Quote(row.fields.back().text));
    if (IsSpreadsheetError(kind.text))
      table_.Fail(kind, "the kind is " + text::Quote(kind.text) + ", a formula's error");
    Object object{.kind = std::string(kind.text), .where = table_.Where(kind)};
    if (columns_.name) object.name = row[*columns_.name].text;

    ReadNumbers(row, object);
    for (std::size_t i = 0; i < row.size(); ++i) {
      const bool isNumber = std::find(columns_.numbers.begin(), columns_.numbers.end(), i) != columns_.numbers.end();
      if (i == columns_.kind || isNumber || row[i].text.empty()) continue;
      context_.CountBytes(object.properties.emplace_back(ReadProperty(row[i])), object.where);
    }
    WarnIfShifted(row);
    return object;
  }

  void ReadNumbers(const text::Row& row, Object& object) {
    if (columns_.baseCross && HasOnlyPosition(row, columns_.kind)) {
      constexpr int kPositionX = 6;  // in kNumberNames
      for (int i = 0; i < 3; ++i) ReadNumber(row[columns_.kind + 1 + i], kPositionX + i, object.position[i]);
      return;
    }
    const std::array<Vec3*, 3> vectors{&object.size, &object.degrees, &object.position};
    for (int i = 0; i < 9; ++i) {
      if (columns_.numbers[i]) ReadNumber(CellAt(row, *columns_.numbers[i]), i, (*vectors[i / 3])[i % 3]);
    }
  }

  // An unquoted "2,5" between commas is two cells, and pushes a number out past the last heading.
  // That doesn't happen in a file that writes its decimals with points.
  void WarnIfShifted(const text::Row& row) {
    if (columns_.baseCross || warnedOfShift_ || row.size() <= columns_.headings.size() || table_.Separator() != ',')
      return;
    const text::Field last = row.fields.back();
    if (!table_.FindNumber(last.text) || table_.HasDecimalPoints()) return;
    warnedOfShift_ = true;
    context_.Warn(table_.Where(last),
                  text::Quote(last.text) +
                      " has no heading, and is read as a property; has a decimal comma split a number in two?");
  }

  static text::Field CellAt(const text::Row& row, std::size_t i) {
    return i < row.size() ? row.fields[i] : text::Field{{}, row.line, static_cast<int>(i) + 1};
  }

  void ReadNumber(const text::Field& cell, int index, float& value) {
    const char* what = kNumberNames[index];
    if (cell.text.empty() && !columns_.baseCross) {
      if (!std::exchange(warnedOfBlank_[index], true)) {
        context_.Warn(table_.Where(cell),
                      std::string(what) + " is empty, and is read as " + (index < 3 ? "1" : "0") + " wherever it is");
      }
      return;
    }
    const double number =
        index / 3 == 1 ? ReadDegrees(cell, what, columns_.radians[index - 3]) : table_.Number(cell, what);
    if (std::abs(number) > kMaxCoordinate) {
      table_.Fail(cell, std::string(what) + " is " + text::Quote(cell.text) + ", past the limit of 1,000,000,000");
    }
    value = static_cast<float>(number);
  }

  double ReadDegrees(text::Field cell, const char* what, bool radians) {
    if (const std::optional<double> named = NamedAngle(cell.text)) return *named;
    constexpr std::string_view kDegreeSign = "°";
    if (!radians && cell.text.ends_with(kDegreeSign)) cell.text.remove_suffix(kDegreeSign.size());
    const double angle = table_.Number(cell, what);
    if (!radians) return angle;
    constexpr double kFullTurn = 6.2832;  // as people round it
    if (std::abs(angle) > kFullTurn) {
      table_.Fail(cell, std::string(what) + " is " + text::Quote(cell.text) +
                            ", which is past 2 pi and looks like degrees, but this table's angles are radians. " +
                            "For degrees, give it the header Kind,SizeX,SizeY,SizeZ,RotX,RotY,RotZ,PosX,PosY,PosZ");
    }
    return angle * 180 / std::numbers::pi;
  }

  Property ReadProperty(const text::Field& cell) {
    const auto i = static_cast<std::size_t>(cell.column - 1);
    const bool named = i < columns_.headings.size() && !columns_.headings[i].empty();
    Property property{.name = named ? columns_.headings[i] : "column" + std::to_string(cell.column),
                      .text = std::string(cell.text),
                      .line = cell.line,
                      .column = cell.column};
    if (const std::optional<double> number = table_.FindNumber(cell.text)) {
      property.value = *number;
      table_.WarnIfAmbiguous(cell);
    } else if (text::EqualsIgnoringCase(cell.text, "true") || text::EqualsIgnoringCase(cell.text, "false")) {
      property.value = text::EqualsIgnoringCase(cell.text, "true");
    }
    return property;
  }

  ReadContext& context_;
  text::Table& table_;
  Columns columns_;
  std::array<bool, 9> warnedOfBlank_{};
  bool warnedOfShift_ = false;
};

}  // namespace

bool ReadCsvObjects(ReadContext& context, text::Table& table) {
  std::optional<Columns> columns = FindColumns(context, table);
  if (!columns) return false;
  context.level.format = columns->baseCross ? "BaseCross table" : "CSV table";
  ObjectRowReader(context, table, *std::move(columns)).ReadAll();
  return true;
}

}  // namespace butai::level
