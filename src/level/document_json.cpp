// nlohmann/json checks the text and unescapes its strings. Its own tree would know no positions, and would take
// 16 bytes for each cell of a layer, so this one is built from its SAX events.
#include <algorithm>
#include <array>
#include <deque>
#include <nlohmann/json.hpp>
#include <utility>

#include "document.hpp"
#include "read_context.hpp"
#include "text/strings.hpp"

namespace butai::level {
namespace {

// Long arrays get no tree nodes. A reader that needs one parses its text.
constexpr std::array<std::string_view, 6> kRawArrayKeys{"data",      "intGridCsv",     "autoLayerTiles",
                                                        "gridTiles", "autoRuleGroups", "realEditorValues"};

// A range of the source. An offset past the end of the source points into JsonTree::unescaped.
struct JsonSpan {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
};

struct JsonValue {
  JsonValue* first = nullptr;
  JsonValue* next = nullptr;
  JsonSpan key;
  JsonSpan text;
  std::uint32_t offset = 0;
  NodeType type = NodeType::Null;
};

struct JsonTree {
  std::deque<JsonValue> values;
  std::string unescaped;
};

std::string WithThousandsSeparators(std::size_t number) {
  std::string text = std::to_string(number);
  for (std::size_t at = text.size(); at > 3; at -= 3) text.insert(at - 3, ",");
  return text;
}

class JsonSaxHandler final : public nlohmann::json::json_sax_t {
 public:
  /// If the file has more than `maxTreeValues`, this empties the tree and only checks the rest.
  JsonSaxHandler(const Document& document, JsonTree& tree, std::size_t maxTreeValues, std::size_t maxValues)
      : document_(document),
        source_(document.Source()),
        tree_(&tree),
        maxTreeValues_(maxTreeValues),
        maxValues_(maxValues) {}

  bool null() override { return Scalar(NodeType::Null); }
  bool boolean(bool /*value*/) override { return Scalar(NodeType::Bool); }
  bool number_integer(number_integer_t /*value*/) override { return Scalar(NodeType::Number); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return Scalar(NodeType::Number); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return Scalar(NodeType::Number); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return Open(NodeType::Object); }
  bool start_array(std::size_t /*size*/) override { return Open(NodeType::Array); }
  bool end_object() override { return Close(); }
  bool end_array() override { return Close(); }

  bool string(string_t& value) override {
    const std::size_t start = NextToken();
    Add(NodeType::String, start, TakeString(value));
    return true;
  }

  bool key(string_t& value) override {
    NextToken();
    key_ = TakeString(value);
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const std::size_t at = NextToken();
    if (at >= source_.size()) throw InputError(document_.At(at), "the JSON ends too soon");
    // The library's text is: [its id] parse error at its position: while doing what - the cause; last read: raw bytes.
    std::string cause = error.what();
    cause = cause.substr(0, std::min(cause.find("; last read"), cause.find(" parsing '")));
    cause.erase(0, cause.find(" - ") != std::string::npos ? cause.find(" - ") + 3 : cause.find("] ") + 2);
    const std::string_view rest = source_.substr(at);
    throw InputError(document_.At(at),
                     "the JSON is broken at " + text::Quote(rest.substr(0, rest.find('\n')), 30) + ": " + cause);
  }

 private:
  struct Container {
    JsonValue* value = nullptr;
    JsonValue* last = nullptr;
    bool isRaw = false;  // a RawArray, or inside one
    bool holdsObjects = false;
  };

  static JsonSpan Span(std::size_t offset, std::size_t size) {
    return {static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(size)};
  }
  static bool IsBetweenTokens(char c) { return c == ',' || c == ':' || c == ' ' || c == '\n' || c == '\t'; }

  // SAX events have no positions. The text before each event is valid JSON, so it is simple to follow along in it.
  std::size_t NextToken() {
    while (at_ < source_.size() && IsBetweenTokens(source_[at_])) ++at_;
    return at_;
  }

  bool Scalar(NodeType type) {
    const std::size_t start = NextToken();
    while (at_ < source_.size() && !IsBetweenTokens(source_[at_]) && source_[at_] != ']' && source_[at_] != '}') ++at_;
    if (!InRawArray()) Add(type, start, Span(start, at_ - start));
    return true;
  }

  JsonSpan TakeString(const std::string& value) {
    const std::size_t start = ++at_;
    while (at_ < source_.size() && source_[at_] != '"') at_ += source_[at_] == '\\' ? 2 : 1;
    const std::size_t size = at_++ - start;
    if (size == value.size() || tree_ == nullptr || InRawArray()) return Span(start, size);
    tree_->unescaped += value;
    return Span(source_.size() + tree_->unescaped.size() - value.size(), value.size());
  }

  [[nodiscard]] bool InRawArray() const { return !open_.empty() && open_.back().isRaw; }

  // Null if the value gets no node.
  JsonValue* Add(NodeType type, std::size_t offset, JsonSpan text) {
    const JsonSpan key = std::exchange(key_, {});
    if (InRawArray()) return nullptr;
    if (++values_ > maxValues_) {
      throw InputError(document_.At(offset),
                       "the file holds more than the limit of " + WithThousandsSeparators(maxValues_) + " values");
    }
    if (values_ > maxTreeValues_ && tree_ != nullptr) *std::exchange(tree_, nullptr) = {};
    if (tree_ == nullptr) return nullptr;
    JsonValue* value =
        &tree_->values.emplace_back(JsonValue{nullptr, nullptr, key, text, static_cast<std::uint32_t>(offset), type});
    if (!open_.empty()) {
      Container& parent = open_.back();
      (parent.last != nullptr ? parent.last->next : parent.value->first) = value;
      parent.last = value;
    }
    return value;
  }

  bool Open(NodeType type) {
    const std::size_t start = NextToken();
    ++at_;
    if (open_.size() == kMaxNesting) throw InputError(document_.At(start), kTooDeep);
    if (!open_.empty() && open_.back().holdsObjects && ++objects_ > kMaxObjects)
      CheckObjectCount(objects_, document_.At(start));
    const bool keyed = type == NodeType::Array && key_.offset < source_.size();
    const std::string_view key = keyed ? source_.substr(key_.offset, key_.size) : "";
    const bool raw = std::find(kRawArrayKeys.begin(), kRawArrayKeys.end(), key) != kRawArrayKeys.end();
    JsonValue* value = Add(raw ? NodeType::RawArray : type, start, Span(at_, 0));
    open_.push_back({value, nullptr, raw || InRawArray(), key == "objects" || key == "entityInstances"});
    return true;
  }

  bool Close() {
    NextToken();
    if (JsonValue* value = open_.back().value; value != nullptr && tree_ != nullptr)
      value->text.size = static_cast<std::uint32_t>(at_ - value->text.offset);
    ++at_;
    key_ = {};
    open_.pop_back();
    return true;
  }

  const Document& document_;
  std::string_view source_;
  JsonTree* tree_;  // null once the tree is given up
  std::size_t maxTreeValues_;
  std::size_t maxValues_;
  std::size_t values_ = 0;
  std::size_t at_ = 0;
  JsonSpan key_;
  std::vector<Container> open_;
  std::size_t objects_ = 0;
};

class JsonDocument final : public Document {
 public:
  JsonDocument(std::string text, const std::string& file, const JsonLimits& limits) : Document(std::move(text), file) {
    Parse(limits.maxUncheckedValues, limits.maxValues);
    if (tree_.values.empty()) Parse(limits.maxValues, limits.maxValues);
    root_ = &tree_.values.front();
  }

  [[nodiscard]] bool IsXml() const override { return false; }
  [[nodiscard]] Node Root() const override { return Wrap(root_); }
  [[nodiscard]] Node First(Node parent) const override { return Wrap(Value(parent).first); }
  [[nodiscard]] Node Next(Node sibling) const override { return Wrap(Value(sibling).next); }
  [[nodiscard]] std::string_view Name(Node node) const override { return View(Value(node).key); }
  [[nodiscard]] std::string_view Text(Node node) const override { return View(Value(node).text); }
  [[nodiscard]] std::size_t Offset(Node node) const override { return Value(node).offset; }
  [[nodiscard]] std::size_t TextOffset(Node node) const override { return Value(node).offset + 1; }

  [[nodiscard]] Node Find(Node parent, std::string_view name) const override {
    JsonValue* member = Value(parent).first;
    while (member != nullptr && View(member->key) != name) member = member->next;
    return Wrap(member);
  }

 private:
  void Parse(std::size_t maxTreeValues, std::size_t maxValues) {
    JsonSaxHandler handler(*this, tree_, maxTreeValues, maxValues);
    nlohmann::json::sax_parse(Source().data(), Source().data() + Source().size(), &handler);
  }

  static const JsonValue& Value(Node node) { return *static_cast<const JsonValue*>(node.Handle()); }
  Node Wrap(JsonValue* value) const { return value != nullptr ? Node(this, value->type, value) : Node(); }

  [[nodiscard]] std::string_view View(JsonSpan span) const {
    const std::size_t end = Source().size();
    return {span.offset < end ? Source().data() + span.offset : tree_.unescaped.data() + (span.offset - end),
            span.size};
  }

  JsonTree tree_;
  JsonValue* root_ = nullptr;
};

}  // namespace

std::unique_ptr<Document> ParseJson(std::string text, const std::string& file, const JsonLimits& limits) {
  return std::make_unique<JsonDocument>(std::move(text), file, limits);
}

}  // namespace butai::level
