// One view of XML and JSON, so that Tiled's two formats have one reader and every value has a position.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "butai/core/input_error.hpp"
#include "text/decode.hpp"

namespace butai::level {

class Document;

/// An XML element is an Object, and an attribute a String. A RawArray is a JSON array that is kept as text.
enum class NodeType : std::uint8_t { Missing, Null, Bool, Number, String, Array, RawArray, Object };

/// A value in a document, which may be missing. Reading it as the wrong type throws an InputError.
class Node {
 public:
  Node() = default;
  Node(const Document* document, NodeType type, void* handle) : document_(document), type_(type), handle_(handle) {}

  /// False for a missing value and for null.
  explicit operator bool() const { return type_ != NodeType::Missing && type_ != NodeType::Null; }
  [[nodiscard]] NodeType Type() const { return type_; }
  [[nodiscard]] void* Handle() const { return handle_; }
  [[nodiscard]] const Document& Owner() const { return *document_; }
  [[nodiscard]] bool IsXml() const;

  /// A member, an attribute or a child element; Missing if there is none.
  Node operator[](std::string_view name) const;
  [[nodiscard]] Node Required(std::string_view name) const;
  /// The items, members or child elements. None for a missing value.
  [[nodiscard]] std::vector<Node> Children() const;
  /// The items of the JSON array `key`, or the XML children called `tag` (all of them if it is empty).
  [[nodiscard]] std::vector<Node> List(std::string_view key, std::string_view tag = {}) const;

  /// The key, or the tag or attribute's name.
  [[nodiscard]] std::string_view Name() const;
  /// A value as text, or an element's content. Empty for a missing value.
  [[nodiscard]] std::string_view Text() const;
  /// Finite, and within kMaxCoordinate.
  [[nodiscard]] double Number() const;
  [[nodiscard]] double NumberOr(double fallback) const { return *this ? Number() : fallback; }
  [[nodiscard]] std::int64_t Integer(std::int64_t low, std::int64_t high) const;
  /// False for a missing value.
  [[nodiscard]] bool Flag() const;

  [[nodiscard]] SourcePosition Where() const;
  [[noreturn]] void Fail(const std::string& cause) const;
  /// Fails with: "name" is "value", and then `why`.
  [[noreturn]] void Refuse(const std::string& why) const;

 private:
  const Document* document_ = nullptr;
  NodeType type_ = NodeType::Missing;
  void* handle_ = nullptr;
};

class Document {
 public:
  Document(std::string text, const std::string& file) : text_(std::move(text)), file_(file), locator_(text_, file) {}
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  virtual ~Document() = default;

  [[nodiscard]] const std::string& File() const { return file_; }
  [[nodiscard]] const std::string& Source() const { return text_; }
  [[nodiscard]] const SourcePosition& At(std::size_t offset) const { return locator_.At(offset); }

  [[nodiscard]] virtual bool IsXml() const = 0;
  [[nodiscard]] virtual Node Root() const = 0;
  [[nodiscard]] virtual Node Find(Node parent, std::string_view name) const = 0;
  [[nodiscard]] virtual Node First(Node parent) const = 0;
  [[nodiscard]] virtual Node Next(Node sibling) const = 0;
  [[nodiscard]] virtual std::string_view Name(Node node) const = 0;
  [[nodiscard]] virtual std::string_view Text(Node node) const = 0;
  [[nodiscard]] virtual std::size_t Offset(Node node) const = 0;
  /// Where Text starts in the source.
  [[nodiscard]] virtual std::size_t TextOffset(Node node) const = 0;

 private:
  std::string text_;
  std::string file_;
  mutable text::Locator locator_;
};

inline constexpr const char* kTooDeep = "the file nests deeper than the limit of 64";

struct JsonLimits {
  std::size_t maxValues = 40'000'000;
  /// A file with more is checked to its end before it gets a tree, so that refusing it takes little memory.
  std::size_t maxUncheckedValues = 1'500'000;
};

/// Each takes decoded text, and refuses deep nesting and too many objects.
std::unique_ptr<Document> ParseXml(std::string text, const std::string& file);
std::unique_ptr<Document> ParseJson(std::string text, const std::string& file, const JsonLimits& limits = {});
/// XML or JSON, whichever the text starts as.
std::unique_ptr<Document> ParseDocument(std::string text, const std::string& file);

}  // namespace butai::level
