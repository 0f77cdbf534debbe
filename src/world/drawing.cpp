// Turns the stage into a draw list, part of the way between two ticks.
#include <algorithm>

#include "internal.hpp"

namespace butai {
namespace detail {
namespace {

void CallOnDraw(Engine& engine, Slot slot, DrawList& list) {
  const World& world = engine.world;
  const Archetype& archetype = *world.records[slot].archetype;
  if ((archetype.hooks & kDrawHook) == 0 || !world.IsShown(slot)) return;
  HookScope scope(engine);
  scope.Call("OnDraw", *world.records[slot].object).OnDraw(list);
  for (const StoredType* type : archetype.behaviours) {
    const Behaviour* behaviour = world.FindBehaviour(slot, *type);
    if (behaviour->visible) scope.Call("OnDraw", *behaviour).OnDraw(list);
  }
}

}  // namespace
}  // namespace detail

void Stage::Draw(DrawList& list, float blend) const {
  const detail::World& world = engine_->world;
  const detail::ScopedValue blending(engine_->drawBlend, std::max(blend, 0.0f));
  const detail::ScopedValue drawing(engine_->isDrawing, true);
  const detail::HookScope scope(*engine_);
  for (const auto& system : engine_->Systems()) system->Draw(list);

  // Menus come last, so that they cover a HUD that was made after them.
  const std::vector<detail::ObjectKey> menus = world.unpausable;
  auto menu = menus.begin();
  for (std::size_t index = 0; index < world.order.size(); ++index) {  // NOLINT(modernize-loop-convert): hooks run.
    if (menu != menus.end() && *menu == world.order[index]) {
      ++menu;
    } else {
      detail::CallOnDraw(*engine_, world.order[index].slot, list);
    }
  }
  for (const detail::ObjectKey key : menus) detail::CallOnDraw(*engine_, key.slot, list);
  if (const Color fade = detail::DrawnFade(world, blend); fade.a > 0) list.AddFade(fade);
}

}  // namespace butai
