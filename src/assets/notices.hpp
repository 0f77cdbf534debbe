// How a missing or damaged asset is told of. Any thread may call these.
#pragma once

#include <string>
#include <vector>

namespace butai::assets {

/// Prints the message as a warning and keeps it for TakeNotices, unless it has been given before.
void WarnOnce(const std::string& message);

/// True the first time for each key, for a warning that takes too long to word in every frame.
bool IsFirstTime(const std::string& key);

/// The messages since the last call, for showing in the window.
std::vector<std::string> TakeNotices();

}  // namespace butai::assets
