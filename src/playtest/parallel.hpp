#pragma once

#include <cstddef>
#include <future>
#include <vector>

namespace butai::playtest {

// Calls work(index) for each index, all at once. These threads only wait for workers, so they are not the job system's.
template <class Work>
void RunSideBySide(std::size_t count, const Work& work) {
  std::vector<std::future<void>> others;
  for (std::size_t index = 1; index < count; ++index) others.push_back(std::async(std::launch::async, work, index));
  if (count > 0) work(std::size_t{0});
  for (std::future<void>& other : others) other.get();
}

}  // namespace butai::playtest
