#pragma once

#include <butai/app.hpp>

namespace quest {

// The title, the levels and the result.
std::vector<butai::NamedScene> Scenes();

}  // namespace quest
