// Takes a tree's nodes, and refuses those that are malformed. tree_layout.cpp lays them out.
#include "butai/bt/tree_draft.hpp"

#include <cmath>

#include "butai/bt/behaviour_tree.hpp"
#include "node_names.hpp"

namespace butai::bt::detail {
namespace {

// Runs a subtree's callback for an owner of a derived class.
template <class Returned, class Argument>
struct Upcasting {
  static Returned Thunk(const void* self, void* owner, Argument argument) {
    const auto& [inner, upcast] = *static_cast<const Upcasting*>(self);
    return inner(upcast(owner), argument);
  }

  Callback<Returned, Argument> inner;
  void* (*upcast)(void* owner);
};

template <class Returned, class Argument>
void Adapt(TreeDraft& draft, Callback<Returned, Argument>& callback, void* (*upcast)(void*)) {
  using Adapter = Upcasting<Returned, Argument>;
  if (callback.thunk != nullptr) callback = {&Adapter::Thunk, draft.Keep(Adapter{callback, upcast})};
}

void Adapt(TreeDraft& draft, Body& body, void* (*upcast)(void*)) {
  Adapt(draft, body.task, upcast);
  Adapt(draft, body.test, upcast);
  Adapt(draft, body.duration.measure, upcast);
  Adapt(draft, body.findChart, upcast);
  Adapt(draft, body.forward, upcast);
  for (Consideration& consideration : body.considerations) Adapt(draft, consideration.measure, upcast);
  for (auto& hook : body.onStart) Adapt(draft, hook, upcast);
  for (auto& hook : body.onEnd) Adapt(draft, hook, upcast);
}

// `any` and `all` are over its children.
Outcomes OutcomesOf(NodeKind kind, const Body& body, Outcomes any, Outcomes all) {
  switch (kind) {
    case NodeKind::Task:
      return body.outcomes;
    case NodeKind::If:
      return {true, true, false};
    case NodeKind::Wait:
      return {true, false, body.duration.seconds > 0 || body.duration.measure.thunk != nullptr};
    case NodeKind::Sequence:
    case NodeKind::Parallel:
      return {all.succeeds, any.fails, any.takesTime};
    case NodeKind::Selector:
      return {any.succeeds, all.fails, any.takesTime};
    case NodeKind::Race:
      return {any.succeeds, any.fails, all.takesTime};
    case NodeKind::Until:
      return {true, any.fails, any.takesTime};
    case NodeKind::Repeat:
      return {body.count > 0 && any.succeeds, any.fails, any.takesTime};
    case NodeKind::Invert:
      return {any.fails, any.succeeds, any.takesTime};
    default:
      return {any.succeeds, true, any.takesTime};
  }
}

}  // namespace

void RefuseTree(const std::string& why) { ReportMisuse("The behaviour tree is malformed: " + why); }

void RefuseUnbuiltTree() {
  ReportMisuse(
      "A behaviour tree is used before it is built. Define it earlier in the same file, or return it from a function "
      "as a static variable.");
}

DraftHandle TreeDraft::Add(NodeKind kind, std::string_view name, Body body, const std::vector<DraftHandle>& children) {
  Node node{{.kind = kind, .name = std::string(name)}, std::move(body), {}};
  node.info.caption = CaptionOf(kind, node.info.name, node.body);
  for (const DraftHandle& child : children) {
    if (child.draft != this)
      RefuseTree(LabelOf(node.info, "") + " has a child that was written for another tree. Use Subtree for that tree.");
    nodes_[child.index].isUsed = true;
    node.children.push_back(child.index);
  }
  nodes_.push_back(std::move(node));
  return {this, nodes_.size() - 1};
}

DraftHandle TreeDraft::Import(const Tree* other, void* (*upcast)(void* owner)) {
  if (other == nullptr) RefuseUnbuiltTree();
  tree_.callables_.insert(tree_.callables_.end(), other->callables_.begin(), other->callables_.end());
  // Backward, so that children come before their parents here as always.
  const std::size_t root = nodes_.size() + other->nodes_.size() - 1;
  for (std::size_t i = other->nodes_.size(); i-- > 0;) {
    Node node{other->nodes_[i], other->bodies_[i], {}, i > 0};
    node.body.watches.clear();
    if (upcast != nullptr) Adapt(*this, node.body, upcast);
    for (std::size_t child = i + 1; child < node.info.end; child = other->nodes_[child].end)
      node.children.push_back(root - child);
    nodes_.push_back(std::move(node));
  }
  return {this, root};
}

void TreeDraft::AddMeasure(std::size_t node, std::string_view label, Consideration consideration) {
  if (label.empty()) RefuseTree(Label(node) + " has a Score with no label. Say what it measures.");
  nodes_[node].info.measures.emplace_back(label);
  nodes_[node].body.considerations.push_back(consideration);
}

std::string TreeDraft::Label(std::size_t node) const {
  std::size_t named = node;
  while (nodes_[named].info.name.empty() && !nodes_[named].children.empty()) named = nodes_[named].children[0];
  return LabelOf(nodes_[node].info, nodes_[named].info.name);
}

// Its children have been checked.
void TreeDraft::Check(std::size_t node) {
  const NodeKind kind = nodes_[node].info.kind;
  Body& body = nodes_[node].body;
  if (nodes_[node].info.name.empty() && (IsLeaf(kind) || body.test.thunk != nullptr))
    RefuseTree(Label(node) + " has no name. Give it one, for the inspector and for messages.");
  if (!(body.duration.seconds >= 0)) RefuseTree(Label(node) + " has a time that is negative or not a number.");
  if (!(body.weight >= 0 && body.inertia >= 0 && std::isfinite(body.weight + body.inertia)))
    RefuseTree(Label(node) + " has a weight or an inertia that is negative or not finite.");
  if (body.count < 0) RefuseTree(Label(node) + " must repeat once or more. Leave out the number to repeat for ever.");
  if (!IsLeaf(kind)) CheckChildren(node);

  Outcomes any{false, false, false};
  Outcomes all;
  for (const std::size_t child : nodes_[node].children) {
    const Outcomes& one = nodes_[child].body.outcomes;
    any = {any.succeeds || one.succeeds, any.fails || one.fails, any.takesTime || one.takesTime};
    all = {all.succeeds && one.succeeds, all.fails && one.fails, all.takesTime && one.takesTime};
  }
  body.outcomes = OutcomesOf(kind, body, any, all);
  if (kind == NodeKind::Repeat && body.count == 0 && !any.takesTime) {
    RefuseTree(Label(node) +
               " is a loop that takes no time. Put a Wait in it, or use Run for a task that acts in every update.");
  }
}

void TreeDraft::CheckChildren(std::size_t node) {
  const NodeKind kind = nodes_[node].info.kind;
  const std::vector<std::size_t>& children = nodes_[node].children;
  if (children.empty()) RefuseTree(Label(node) + " has no children.");
  if (IsChoice(kind) && children.size() > kMaxOptions) RefuseTree(Label(node) + " has more than 24 options.");
  for (std::size_t i = 0; i < children.size(); ++i) {
    const Body& child = nodes_[children[i]].body;
    const bool isScored = child.isWeighted || !child.considerations.empty();
    if (isScored && !IsChoice(kind)) {
      RefuseTree(Label(children[i]) + " has a Score or a Weight, but is in " + Label(node) +
                 ". Put them on the node that is directly inside a UtilityChoice or a RandomChoice.");
    }
    if (!isScored && kind == NodeKind::UtilityChoice)
      RefuseTree(Label(children[i]) + " is an option of a UtilityChoice, so it needs a Score or a Weight.");
    if (i + 1 == children.size()) break;
    if (kind == NodeKind::Sequence && !child.outcomes.succeeds) {
      RefuseTree(Label(children[i]) + " never succeeds, so " + Label(children[i + 1]) +
                 " after it can't start. End it with Until, or use Do with a task that returns a result.");
    }
    if (kind == NodeKind::Selector && !child.outcomes.fails) {
      RefuseTree(Label(children[i]) + " never fails, so " + Label(children[i + 1]) +
                 " after it can't start. Put it in a While, or make it the selector's last child.");
    }
  }
}

Tree TreeDraft::Finish(Callback<float> drawRandom) {
  if (nodes_.empty()) RefuseTree("it has no nodes. Add one, such as tree.Do(name, task).");
  const std::size_t root = nodes_.size() - 1;
  for (std::size_t node = 0; node <= root; ++node) {
    Check(node);
    if (node != root && !nodes_[node].isUsed) {
      RefuseTree(Label(node) + " and " + Label(root) +
                 " are inside no other node, and a tree has one root. Put them in a Sequence or a Selector.");
    }
  }
  if (nodes_[root].body.isWeighted || !nodes_[root].body.considerations.empty())
    RefuseTree(Label(root) + " has a Score or a Weight, but is the root. For a subtree, put them on Subtree(...).");
  Place(root, kNoNode);
  AssignLastingPlaces(AssignSlots(0, 0).slots);
  for (std::size_t node = 0; node < tree_.nodes_.size(); ++node)
    ListWatches(static_cast<NodeIndex>(node), static_cast<NodeIndex>(node));
  tree_.drawRandom_ = drawRandom;
  return std::move(tree_);
}

}  // namespace butai::bt::detail
