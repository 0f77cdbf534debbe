// What the navigation system reads of the maps that games can't.
#pragma once

#include <algorithm>

#include "butai/stage/cell_map.hpp"
#include "butai/stage/nav_surface.hpp"
#include "navigation/map_view.hpp"

namespace butai::detail {

struct MapAccess {
  // The object is a CellMap or a NavSurface.
  static navigation::MapView Update(GameObject& map, DueObstacles due) {
    auto* surface = map.As<NavSurface>();
    return surface != nullptr ? surface->Update(due) : static_cast<CellMap&>(map).Update(due);
  }
  static navigation::MapView Peek(const GameObject& map) {
    const auto* surface = map.As<NavSurface>();
    return surface != nullptr ? surface->GetView() : static_cast<const CellMap&>(map).GetView(map.Id());
  }

  static bool HasLinks(const NavSurface& surface) {
    const nav::SurfaceOptions& options = surface.options_;
    return !surface.links_.empty() || options.dropHeight + options.jumpDistance + options.jumpHeight > 0;
  }
  static LinkCrossing CrossingOf(const NavSurface& surface, nav::LinkId id) {
    const auto link = std::ranges::find(surface.links_, id, &NavSurface::GameLink::id);
    return link != surface.links_.end() ? link->crossing : LinkCrossing{};
  }
  // It stays the same for as long as snapshots share most of the surface's tiles.
  static const void* BakeOf(const NavSurface& surface) { return surface.baked_.get(); }
};

}  // namespace butai::detail
