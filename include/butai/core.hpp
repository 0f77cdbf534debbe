// What every module shares: the version, errors and type names.
#pragma once

#include "butai/core/input_error.hpp"
#include "butai/core/misuse.hpp"
#include "butai/core/type_id.hpp"
#include "butai/core/version.hpp"
