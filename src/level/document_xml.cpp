#include <algorithm>
#include <new>
#include <pugixml.hpp>
#include <utility>

#include "document.hpp"
#include "read_context.hpp"
#include "text/strings.hpp"

namespace butai::level {
namespace {

class XmlDocument final : public Document {
 public:
  XmlDocument(std::string text, const std::string& file) : Document(std::move(text), file) {
    CheckLimits();
    buffer_ = Source();
    const pugi::xml_parse_result result = xml_.load_buffer_inplace(
        buffer_.data(), buffer_.size(), pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result) FailToParse(result);
    if (const Node second = Next(Root()))
      second.Fail("the XML goes on after its end, with " + text::Quote(second.Name()));
  }

  [[nodiscard]] bool IsXml() const override { return true; }
  [[nodiscard]] Node Root() const override { return ElementFrom(xml_.first_child()); }
  [[nodiscard]] Node First(Node parent) const override { return ElementFrom(Element(parent).first_child()); }
  [[nodiscard]] Node Next(Node sibling) const override { return ElementFrom(Element(sibling).next_sibling()); }

  [[nodiscard]] Node Find(Node parent, std::string_view name) const override {
    for (const pugi::xml_attribute attribute : Element(parent).attributes()) {
      if (attribute.name() == name) return {this, NodeType::String, attribute.internal_object()};
    }
    Node child = First(parent);
    while (child && Name(child) != name) child = Next(child);
    return child;
  }

  [[nodiscard]] std::string_view Name(Node node) const override {
    return node.Type() == NodeType::String ? Attribute(node).name() : Element(node).name();
  }

  [[nodiscard]] std::string_view Text(Node node) const override {
    return node.Type() == NodeType::String ? Attribute(node).value() : Element(node).child_value();
  }

  [[nodiscard]] std::size_t Offset(Node node) const override {
    return node.Type() == NodeType::String ? TextOffset(node) : OffsetOf(Name(node)) - 1;
  }

  [[nodiscard]] std::size_t TextOffset(Node node) const override {
    return OffsetOf(Text(node).empty() ? Name(node) : Text(node));
  }

 private:
  static pugi::xml_node Element(Node node) {
    return pugi::xml_node(static_cast<pugi::xml_node_struct*>(node.Handle()));
  }
  static pugi::xml_attribute Attribute(Node node) {
    return pugi::xml_attribute(static_cast<pugi::xml_attribute_struct*>(node.Handle()));
  }

  [[nodiscard]] Node ElementFrom(pugi::xml_node node) const {
    while (node && node.type() != pugi::node_element) node = node.next_sibling();
    return node ? Node(this, NodeType::Object, node.internal_object()) : Node();
  }

  // Parsing in place leaves each name and value where it started.
  [[nodiscard]] std::size_t OffsetOf(std::string_view part) const { return part.data() - buffer_.data(); }

  // Done on the text, because the tree takes many times its memory.
  void CheckLimits() const {
    const std::string_view xml = Source();
    std::size_t objects = 0;
    int depth = 0;
    for (std::size_t at = xml.find('<'); at < xml.size(); at = xml.find('<', at)) {
      const std::string_view tag = xml.substr(at);
      if (tag.starts_with("<!") || tag.starts_with("<?")) {
        at = xml.find(tag.starts_with("<!--") ? "-->" : tag.starts_with("<![") ? "]]>" : ">", at);
        continue;
      }
      const bool closes = tag.starts_with("</");
      depth = closes ? std::max(depth - 1, 0) : depth + 1;
      if (depth > kMaxNesting) throw InputError(At(at), kTooDeep);
      if (tag.starts_with("<object") && !tag.starts_with("<objectg") && ++objects > kMaxObjects)
        CheckObjectCount(objects, At(at));
      for (; at < xml.size() && xml[at] != '>'; ++at) {
        if (xml[at] == '"' || xml[at] == '\'') at = std::min(xml.find(xml[at], at + 1), xml.size() - 1);
      }
      if (!closes && xml[at - 1] == '/') --depth;
    }
  }

  [[noreturn]] void FailToParse(const pugi::xml_parse_result& result) const {
    const std::size_t at = std::min(static_cast<std::size_t>(result.offset), Source().size());
    const std::string_view rest = text::Trim(std::string_view(Source()).substr(at));
    const std::string place =
        rest.size() <= 1 ? "ends too soon" : "is broken at " + text::Quote(rest.substr(0, rest.find('\n')), 30);
    throw InputError(At(at), "the XML " + place + ": " + result.description());
  }

  std::string buffer_;
  pugi::xml_document xml_;
};

}  // namespace

std::unique_ptr<Document> ParseXml(std::string text, const std::string& file) {
  return std::make_unique<XmlDocument>(std::move(text), file);
}

}  // namespace butai::level
