// The one way in which Butai reports a file that it can't use.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace butai {

/// A place in a file. Lines and columns count from 1, and 0 means unknown. In a table, a column is a cell's.
struct SourcePosition {
  std::string file{};
  int line = 0;
  int column = 0;
};

/// "file:line:column", without the parts that are unknown.
inline std::string ToString(const SourcePosition& where) {
  std::string text = where.file;
  if (where.line > 0) text += ':' + std::to_string(where.line);
  if (where.line > 0 && where.column > 0) text += ':' + std::to_string(where.column);
  return text;
}

/// A file can't be read or written, or says something wrong. `what()` is "file:line:column: cause".
class InputError : public std::runtime_error {
 public:
  InputError(SourcePosition where, std::string cause)
      : std::runtime_error(where.file.empty() ? cause : ToString(where) + ": " + cause),
        where_(std::move(where)),
        cause_(std::move(cause)) {}

  [[nodiscard]] const SourcePosition& Where() const { return where_; }
  [[nodiscard]] const std::string& Cause() const { return cause_; }

 private:
  SourcePosition where_;
  std::string cause_;
};

}  // namespace butai
