// Numbers a tree's nodes, gives each its places in a runner, and lists what to watch while each one runs.
#include <algorithm>
#include <cmath>

#include "butai/bt/tree_draft.hpp"
#include "node_names.hpp"

namespace butai::bt::detail {

void TreeDraft::Place(std::size_t node, NodeIndex parent) {
  constexpr std::size_t kMaxNodes = 1000;
  constexpr int kMaxTreeDepth = 64;
  NodeInfo info = nodes_[node].info;
  info.parent = parent;
  info.depth = parent != kNoNode ? tree_.nodes_[parent].depth + 1 : 0;
  info.path = parent != kNoNode ? tree_.nodes_[parent].path : "";
  info.path.append(info.path.empty() || info.name.empty() ? "" : "/").append(info.name);
  if (tree_.nodes_.size() == kMaxNodes) RefuseTree(Label(node) + " is one node too many: a tree holds 1,000.");
  if (info.depth == kMaxTreeDepth) RefuseTree(Label(node) + " is nested more than 64 deep.");

  const auto index = static_cast<NodeIndex>(tree_.nodes_.size());
  const NodeKind kind = info.kind;
  tree_.nodes_.push_back(std::move(info));
  tree_.bodies_.push_back(nodes_[node].body);
  sources_.push_back(node);
  bool isGated = IsGate(kind);
  for (const std::size_t child : nodes_[node].children) {
    const std::size_t placed = tree_.nodes_.size();
    Place(child, index);
    const bool mayStartWithIt = kind == NodeKind::Selector || IsChoice(kind) ||
                                (placed == index + 1U && !IsParallel(kind) && kind != NodeKind::Invert);
    isGated = isGated || (mayStartWithIt && tree_.bodies_[placed].isGated);
  }
  tree_.bodies_[index].isGated = isGated;
  tree_.nodes_[index].end = static_cast<NodeIndex>(tree_.nodes_.size());
}

// Nodes that never run at the same time share slots.
TreeDraft::Needs TreeDraft::AssignSlots(NodeIndex node, int first) {
  const NodeKind kind = tree_.nodes_[node].kind;
  Body& body = tree_.bodies_[node];
  const int own = kind == NodeKind::Wait || kind == NodeKind::Timeout || IsChoice(kind) || body.count > 0 ? 1 : 0;
  if (first + own > kMaxSlots)
    RefuseTree(Label(sources_[node]) + " would be the 19th wait, timeout, choice or counted repeat that runs at once.");
  body.slot = static_cast<std::uint8_t>(own > 0 ? first : 0);
  Needs inner{0, 0};
  for (auto child = static_cast<NodeIndex>(node + 1); child < tree_.nodes_[node].end; child = tree_.nodes_[child].end) {
    const Needs one = AssignSlots(child, first + own + (IsParallel(kind) ? inner.slots : 0));
    inner = IsParallel(kind) ? Needs{inner.slots + one.slots, inner.branches + one.branches}
                             : Needs{std::max(inner.slots, one.slots), std::max(inner.branches, one.branches)};
  }
  if (inner.branches > kMaxBranches) RefuseTree(Label(sources_[node]) + " would run more than 8 tasks at once.");
  return {own + inner.slots, std::max(inner.branches, 1)};
}

void TreeDraft::AssignLastingPlaces(int firstSlot) {
  int slot = firstSlot;
  int flag = 0;
  for (std::size_t node = 0; node < tree_.nodes_.size(); ++node) {
    const NodeKind kind = tree_.nodes_[node].kind;
    Body& body = tree_.bodies_[node];
    if (kind == NodeKind::Cooldown || kind == NodeKind::UtilityChoice) {
      if (slot == kMaxSlots) {
        RefuseTree(Label(sources_[node]) + " is one too many. A runner has 18 places: one for each Cooldown and " +
                   "UtilityChoice, and here " + std::to_string(firstSlot) + " for the timers that run at once.");
      }
      body.lastingSlot = static_cast<std::uint8_t>(slot++);
    }
    if (IsGate(kind) || kind == NodeKind::Until) {
      if (flag == kMaxFlags)
        RefuseTree(Label(sources_[node]) + " is the 129th While, When, Until or Cooldown; a tree may have 128.");
      body.flag = static_cast<std::uint8_t>(flag++);
    }
  }
}

// Adds what `watcher` and its parents watch, outermost first, while `tip` is the innermost running node.
void TreeDraft::ListWatches(NodeIndex tip, NodeIndex watcher) {
  const NodeInfo& info = tree_.nodes_[watcher];
  const Body& body = tree_.bodies_[watcher];
  if (info.parent != kNoNode) ListWatches(tip, info.parent);
  std::vector<Watch>& watches = tree_.bodies_[tip].watches;
  const bool scoresAgain =
      info.kind == NodeKind::UtilityChoice && watcher != tip && std::isfinite(body.duration.seconds);
  if (info.kind == NodeKind::While || info.kind == NodeKind::Until || info.kind == NodeKind::Timeout || scoresAgain)
    watches.push_back({body.test, watcher, watcher, body.flag});
  if (info.kind != NodeKind::Selector) return;
  for (auto child = static_cast<NodeIndex>(watcher + 1); tree_.nodes_[child].end <= tip;
       child = tree_.nodes_[child].end) {
    const Body& earlier = tree_.bodies_[child];
    if (!earlier.isGated) continue;
    const bool hasOneGate = IsGate(tree_.nodes_[child].kind) && !tree_.bodies_[child + 1].isGated;
    watches.push_back({hasOneGate ? earlier.test : Callback<bool>{}, watcher, child, earlier.flag});
  }
}

}  // namespace butai::bt::detail
