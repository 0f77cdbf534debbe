// Objects that each thread has of its own.
#pragma once

#include <forward_list>

#if defined(__MINGW32__) && defined(__GLIBCXX__)
#include <cxxabi.h>
#endif

namespace butai::detail {

// For `thread_local auto& scratch = MakeThreadLocal<T>();`. The object is destroyed when this thread ends.
// With MinGW's GCC, a thread that Windows started frees its thread_local memory before it runs the destructors.
template <class T>
T& MakeThreadLocal() {
#if defined(__MINGW32__) && defined(__GLIBCXX__)
  T* const object = new T();
  abi::__cxa_thread_atexit([](void* made) { delete static_cast<T*>(made); }, object, nullptr);
  return *object;
#else
  thread_local std::forward_list<T> objects;
  return objects.emplace_front();
#endif
}

}  // namespace butai::detail
