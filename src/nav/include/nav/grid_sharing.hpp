// What the copies of a grid share.
#pragma once

#include <cstddef>
#include <map>

#include "butai/nav/grid.hpp"

namespace butai::nav::detail {

/// Lets the next copy that is queried take over the grid's search tables, at a cost in proportion to the cells in which
/// the two differ. No other thread may be using the grid.
void ReleaseTables(const Grid& grid);

/// Adds the blocks of memory that a copy keeps alive.
void ListTiles(const Grid& grid, std::map<const void*, std::size_t>& bytesByAddress);

}  // namespace butai::nav::detail
