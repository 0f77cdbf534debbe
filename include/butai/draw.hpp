// What to draw, as plain data. The stage fills a DrawList and the renderer reads it.
#pragma once

#include "butai/draw/asset_name.hpp"
#include "butai/draw/color.hpp"
#include "butai/draw/draw_list.hpp"
#include "butai/draw/material.hpp"
#include "butai/draw/styles.hpp"
#include "butai/draw/view.hpp"
