// Collects a tree's nodes as they are written, then checks them and lays them out for the runner.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "butai/bt/tree.hpp"

namespace butai::bt::detail {

class TreeDraft;

struct DraftHandle {
  TreeDraft* draft = nullptr;
  std::size_t index = 0;
};

class TreeDraft {
 public:
  DraftHandle Add(NodeKind kind, std::string_view name, Body body, const std::vector<DraftHandle>& children = {});
  // `upcast` turns this tree's owner into the other's, and is null if they are of one type.
  DraftHandle Import(const Tree* other, void* (*upcast)(void* owner));
  [[nodiscard]] Body& BodyOf(std::size_t node) { return nodes_[node].body; }
  void AddMeasure(std::size_t node, std::string_view label, Consideration consideration);
  Tree Finish(Callback<float> drawRandom);

  // Gives a callable the tree's lifetime.
  template <class F>
  const void* Keep(F callable) {
    tree_.callables_.emplace_back(new F(std::move(callable)), &Delete<F>);
    return tree_.callables_.back().get();
  }

 private:
  struct Node {
    NodeInfo info;
    Body body;
    std::vector<std::size_t> children;
    bool isUsed = false;
  };
  // What a node and all inside it need of a runner at once.
  struct Needs {
    int slots = 0;
    int branches = 1;
  };

  template <class T>
  static void Delete(const void* value) {
    delete static_cast<const T*>(value);
  }
  [[nodiscard]] std::string Label(std::size_t node) const;
  void Check(std::size_t node);
  void CheckChildren(std::size_t node);
  void Place(std::size_t node, NodeIndex parent);
  Needs AssignSlots(NodeIndex node, int first);
  void AssignLastingPlaces(int firstSlot);
  void ListWatches(NodeIndex tip, NodeIndex watcher);

  std::vector<Node> nodes_;
  std::vector<std::size_t> sources_;  // For each node of the tree, its place in `nodes_`.
  Tree tree_;
};

}  // namespace butai::bt::detail
