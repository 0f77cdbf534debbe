#include "read_context.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace butai::level {

Legend ParseLegend(std::string_view text) {
  Legend legend;
  while (!text::Trim(text).empty()) {
    // The search starts past the first character, which may itself be a comma in a Moving AI map.
    const std::string_view entry = text::Trim(text.substr(0, text.find_first_of(",;", 1)));
    text.remove_prefix(std::min(text.find_first_of(",;", 1), text.size() - 1) + 1);

    const std::size_t equals = entry.rfind('=');
    const std::string prefix = "the legend has " + text::Quote(entry) + ", but ";
    if (equals == std::string_view::npos || equals == 0) {
      throw InputError({}, prefix + "each entry is a value and its cost, as in S=2,W=4,T=-1");
    }
    const std::optional<std::int64_t> cost = text::ParseInteger(entry.substr(equals + 1));
    if (!cost || !IsCost(*cost)) throw InputError({}, prefix + kCostRule);
    if (!legend.emplace(CanonicalValue(text::Trim(entry.substr(0, equals))), static_cast<int>(*cost)).second) {
      throw InputError({}, prefix + "has given that value a cost already");
    }
  }
  return legend;
}

}  // namespace butai::level
