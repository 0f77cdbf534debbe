// Hierarchical state machines for any owner type. Header-only; needs neither exceptions nor RTTI.
#pragma once

#include "butai/fsm/diagram.hpp"
#include "butai/fsm/state_machine.hpp"
