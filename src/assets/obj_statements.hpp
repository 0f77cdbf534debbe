#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace butai::assets {

/// Walks through the statements of an OBJ or MTL file: a keyword and then words, to the end of the line.
/// A backslash joins two lines, and a word that starts with # begins a comment.
class ObjStatements {
 public:
  /// `text` is decoded, and must outlive this.
  ObjStatements(std::string_view text, std::string file) : text_(text), file_(std::move(file)) {}

  /// Goes to the next statement, and returns its keyword. Empty at the end of the file.
  std::string_view Next();
  /// Empty at the end of the statement.
  std::string_view Word();
  /// All that is left of the statement. Names may hold spaces and #.
  std::string_view Rest();
  /// Of the statement's keyword.
  [[nodiscard]] int Line() const { return keywordLine_; }

  /// `word` as a finite number within `limit` of zero. Throws InputError.
  [[nodiscard]] float Number(std::string_view word, float limit) const;
  /// Throws an InputError at `word`, which is a view of the text.
  [[noreturn]] void Fail(std::string_view word, const std::string& cause) const;

 private:
  [[nodiscard]] bool JoinsLines(std::size_t at) const { return text_[at] == '\\' && text_.substr(at + 1, 1) == "\n"; }
  [[nodiscard]] std::size_t LineEnd(std::size_t from) const;
  void SkipSpaces();

  std::string_view text_;
  std::string file_;
  std::size_t at_ = 0;
  int line_ = 1;
  int keywordLine_ = 0;
};

}  // namespace butai::assets
