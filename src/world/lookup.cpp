// Looking things up on a stage.
#include <algorithm>

#include "butai/core/misuse.hpp"
#include "internal.hpp"
#include "text/assets.hpp"

namespace butai {

void Stage::RefuseHandle(detail::ObjectKey key, TypeId type) {
  const std::string name(type->name);
  if (key.id == 0)
    ReportMisuse("Get was given a null Handle<" + name + ">. Set it first, or use Find and test for null.");
  ReportMisuse(name + " #" + std::to_string(key.id) + " has been destroyed. Use Find for an object that may be gone.");
}

std::size_t Stage::ObjectCount() const { return engine_->world.order.size() - engine_->world.destroyed.size(); }

std::span<const detail::ObjectKey> Stage::Keys(std::optional<std::string_view> tag) const {
  if (!tag) return engine_->world.order;
  const auto group = engine_->world.groups.find(*tag);
  if (group == engine_->world.groups.end()) return {};
  return group->second;
}

// `visit` may change the list in any way, even by ending the scene, so each step finds its place again by id.
void Stage::VisitObjects(std::optional<std::string_view> tag, const detail::ObjectCallback<void>& visit) const {
  const std::uint32_t lastId = engine_->world.lastId;
  std::uint32_t id = 0;
  for (std::size_t at = 0;; ++at) {
    const std::span<const detail::ObjectKey> keys = Keys(tag);
    if (at > 0 && (at > keys.size() || keys[at - 1].id != id))
      at = std::ranges::upper_bound(keys, id, {}, &detail::ObjectKey::id) - keys.begin();
    if (at == keys.size() || keys[at].id > lastId) return;
    id = keys[at].id;
    if (GameObject* object = engine_->world.Find(keys[at])) visit(*object);
  }
}

void Stage::SetShared(std::string_view name, Handle<> object) {
  const GameObject* holder = FindSharedObject(name);
  if (holder != nullptr && !object.IsNull() && holder->Id() != object.Id()) {
    ReportMisuse("The shared name \"" + std::string(name) + "\" belongs to " + detail::LabelOf(*holder) +
                 ". Choose another, use a tag for many objects, or first free the name by sharing a null handle.");
  }
  engine_->world.shared[std::string(name)] = object;
}

GameObject* Stage::FindSharedObject(std::string_view name) const {
  const auto entry = engine_->world.shared.find(name);
  return entry != engine_->world.shared.end() ? Find(entry->second) : nullptr;
}

void Stage::RefuseSharedName(std::string_view name, TypeId type) const {
  const std::string quoted = "\"" + std::string(name) + "\"";
  if (const GameObject* holder = FindSharedObject(name)) {
    ReportMisuse(quoted + " is " + detail::LabelOf(*holder) + ", which is not a " + std::string(type->name) +
                 ". Ask for its own class or a base of it.");
  }
  if (engine_->world.shared.contains(name)) {
    ReportMisuse("The object shared as " + quoted + " is gone. Use FindShared for an object that may be.");
  }
  ReportMisuse("No object is shared as " + quoted + ". Call SetShared(" + quoted +
               ", object) before anything asks for it. Shared so far: " + detail::ListNames(engine_->world.shared) +
               ".");
}

std::int64_t Stage::TickCount() const { return engine_->world.tick; }
float Stage::TickLength() const { return engine_->world.TickLength(); }
Random& Stage::GetRandom() { return engine_->world.random; }

std::optional<std::string> Stage::ReadFile(const std::string& path) const {
  return engine_->options.readFile ? engine_->options.readFile(path) : text::TryReadAsset(path);
}

}  // namespace butai
