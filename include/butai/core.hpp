// What every module shares: the version, the misuse handler and type names.
#pragma once

#include "butai/core/misuse.hpp"
#include "butai/core/type_id.hpp"
#include "butai/core/version.hpp"
