#include "world/archetype.hpp"

#include <map>
#include <mutex>
#include <utility>

namespace butai::detail {
namespace {

const Archetype& ExtendArchetype(const Archetype* base, const StoredType& type) {
  struct Registry {
    std::mutex mutex;
    std::map<std::pair<const Archetype*, std::uint32_t>, Archetype> archetypes;
  };
  // Never destroyed, so that a stage may be a static.
  static auto* const kRegistry = new Registry;

  const std::scoped_lock lock(kRegistry->mutex);
  const auto [entry, isNew] = kRegistry->archetypes.try_emplace({base, type.index});
  Archetype& archetype = entry->second;
  if (!isNew) return archetype;
  if (base == nullptr) {
    archetype.objectType = &type;
  } else {
    archetype = *base;
    archetype.components.push_back(&type);
    if (type.asMember != nullptr) archetype.behaviours.push_back(&type);
  }
  archetype.hooks |= type.hooks;
  return archetype;
}

}  // namespace

const Archetype& ArchetypeOf(const StoredType& objectType) { return ExtendArchetype(nullptr, objectType); }

const Archetype& ArchetypeWith(const Archetype& archetype, const StoredType& component) {
  return ExtendArchetype(&archetype, component);
}

const Archetype& ArchetypeWithout(const Archetype& archetype, const StoredType& component) {
  const Archetype* result = &ArchetypeOf(*archetype.objectType);
  for (const StoredType* kept : archetype.components) {
    if (kept != &component) result = &ArchetypeWith(*result, *kept);
  }
  return *result;
}

}  // namespace butai::detail
