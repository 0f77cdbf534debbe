#include "butai/core/thread_local.hpp"

#include <gtest/gtest.h>

#include <thread>
#include <vector>

#ifdef _WIN32
#include <process.h>
#include <windows.h>
#endif

namespace butai::detail {
namespace {

std::vector<int> destroyedValues;

struct Recorded {
  int value = 0;
  ~Recorded() { destroyedValues.push_back(value); }
};

unsigned SetTwoValues(void* /*unused*/) {
  thread_local auto& first = MakeThreadLocal<Recorded>();
  thread_local auto& second = MakeThreadLocal<Recorded>();
  first.value += 1;
  second.value += 2;
  return 0;
}

// As oneTBB starts its workers.
void RunOnSystemThread() {
#ifdef _WIN32
  const auto thread = reinterpret_cast<HANDLE>(_beginthreadex(nullptr, 0, SetTwoValues, nullptr, 0, nullptr));
  WaitForSingleObject(thread, INFINITE);
  CloseHandle(thread);
#else
  std::thread(SetTwoValues, nullptr).join();
#endif
}

TEST(ThreadLocal, EachThreadHasItsOwnAndDestroysThemIntact) {
  destroyedValues.clear();
  RunOnSystemThread();
  std::thread(SetTwoValues, nullptr).join();
  RunOnSystemThread();
  EXPECT_EQ(destroyedValues, (std::vector{2, 1, 2, 1, 2, 1}));
}

}  // namespace
}  // namespace butai::detail
