#include "stage/layout.hpp"

#include <map>
#include <mutex>
#include <utility>

namespace butai::detail {
namespace {

const Layout& ExtendLayout(const Layout* base, const StoredType& type) {
  struct Registry {
    std::mutex mutex;
    std::map<std::pair<const Layout*, std::uint32_t>, Layout> layouts;
  };
  // Never destroyed, so that a stage may be a static.
  static auto* const kRegistry = new Registry;

  const std::scoped_lock lock(kRegistry->mutex);
  const auto [entry, isNew] = kRegistry->layouts.try_emplace({base, type.index});
  Layout& layout = entry->second;
  if (!isNew) return layout;
  if (base == nullptr) {
    layout.objectType = &type;
  } else {
    layout = *base;
    layout.components.push_back(&type);
    if (type.asMember != nullptr) layout.behaviours.push_back(&type);
    if ((type.hooks & kContactHooks) != 0) layout.listeners.push_back(&type);
  }
  layout.hooks |= type.hooks;
  return layout;
}

}  // namespace

const Layout& LayoutOf(const StoredType& objectType) { return ExtendLayout(nullptr, objectType); }

const Layout& LayoutWith(const Layout& layout, const StoredType& component) { return ExtendLayout(&layout, component); }

const Layout& LayoutWithout(const Layout& layout, const StoredType& component) {
  const Layout* result = &LayoutOf(*layout.objectType);
  for (const StoredType* kept : layout.components) {
    if (kept != &component) result = &LayoutWith(*result, *kept);
  }
  return *result;
}

}  // namespace butai::detail
