#pragma once

#include <butai/app.hpp>
#include <vector>

namespace siege {

std::vector<butai::NamedScene> Scenes();

}  // namespace siege
