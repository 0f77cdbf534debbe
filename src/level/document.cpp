#include "document.hpp"

#include <cmath>
#include <utility>

#include "read_context.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace butai::level {

bool Node::IsXml() const { return document_->IsXml(); }

Node Node::operator[](std::string_view name) const {
  if (!*this) return {};
  if (type_ != NodeType::Object) Refuse("but must be an object with " + text::Quote(name));
  return document_->Find(*this, name);
}

Node Node::Required(std::string_view name) const {
  const Node member = (*this)[name];
  if (!member) Fail(text::Quote(name) + " is missing from " + (Name().empty() ? "this object" : text::Quote(Name())));
  return member;
}

std::vector<Node> Node::Children() const {
  std::vector<Node> children;
  if (!*this) return children;
  if (type_ != NodeType::Array && type_ != NodeType::Object) Refuse("but must be a list");
  for (Node child = document_->First(*this); child.type_ != NodeType::Missing; child = document_->Next(child)) {
    children.push_back(child);
  }
  return children;
}

std::vector<Node> Node::List(std::string_view key, std::string_view tag) const {
  if (!*this) return {};
  std::vector<Node> items = IsXml() ? Children() : (*this)[key].Children();
  if (IsXml() && !tag.empty()) std::erase_if(items, [&](Node item) { return item.Name() != tag; });
  return items;
}

std::string_view Node::Name() const { return document_ != nullptr ? document_->Name(*this) : ""; }

std::string_view Node::Text() const {
  if (!*this) return {};
  if (type_ == NodeType::Array || (type_ == NodeType::Object && !IsXml())) Refuse("but must be a single value");
  return document_->Text(*this);
}

double Node::Number() const {
  const std::optional<double> value = text::ParseNumber(Text());
  if (!value) Refuse("which is not a number");
  if (std::abs(*value) > kMaxCoordinate) Refuse("past the limit of 1,000,000,000");
  return *value;
}

std::int64_t Node::Integer(std::int64_t low, std::int64_t high) const {
  const std::optional<std::int64_t> value = text::ParseInteger(Text());
  if (!value || *value < low || *value > high) {
    Refuse("but must be a whole number from " + std::to_string(low) + " to " + std::to_string(high));
  }
  return *value;
}

bool Node::Flag() const {
  if (!*this || Text() == "false" || Text() == "0") return false;
  if (Text() != "true" && Text() != "1") Refuse("but must be true or false");
  return true;
}

SourcePosition Node::Where() const {
  return document_ != nullptr ? document_->At(document_->Offset(*this)) : SourcePosition{};
}

void Node::Fail(const std::string& cause) const { throw InputError(Where(), cause); }

void Node::Refuse(const std::string& why) const {
  std::string value = document_ != nullptr ? text::Quote(document_->Text(*this)) : "missing";
  if (type_ == NodeType::Array || type_ == NodeType::RawArray) value = "a list";
  if (type_ == NodeType::Object && !IsXml()) value = "an object";
  Fail((Name().empty() ? "this value" : text::Quote(Name())) + " is " + value + ", " + why);
}

std::unique_ptr<Document> ParseDocument(std::string text, const std::string& file) {
  const std::string_view start = text::Trim(text);
  if (start.empty()) throw InputError({file, 1, 1}, "the file is empty");
  return start.starts_with('<') ? ParseXml(std::move(text), file) : ParseJson(std::move(text), file);
}

}  // namespace butai::level
