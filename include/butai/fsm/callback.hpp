// Erases the types of a chart's callbacks, so that one compiled machine runs every chart.
#pragma once

#include <type_traits>
#include <utility>

#include "butai/core/type_id.hpp"

// Behaviour trees, as far as charts and the stage need them. Their own names stay out of a game that doesn't include
// butai/bt.hpp, since it may have a namespace `bt` itself.
namespace butai::detail {
struct RunnerBase {};
struct TreeReport;
}  // namespace butai::detail

namespace butai::fsm {

class Machine;

namespace detail {

// A state machine or a tree's runner, or neither, with the owner that its callbacks get.
struct Decision {
  const Machine* machine = nullptr;
  const butai::detail::RunnerBase* runner = nullptr;
  void* owner = nullptr;
};

struct ErasedEvent {
  TypeId type = nullptr;
  const void* value = nullptr;
};

// Unlike std::function this owns nothing, so a chart can pack copies of it into a list for each state.
template <class Result, class Argument = float>
struct Callback {
  Result (*thunk)(const void* callable, void* owner, Machine& machine, Argument argument) = nullptr;
  const void* callable = nullptr;

  Result operator()(void* owner, Machine& machine, Argument argument = {}) const {
    return thunk(callable, owner, machine, argument);
  }
};

using Action = Callback<void>;
using Guard = Callback<bool>;
using Duration = Callback<float>;
using Handler = Callback<bool, const void*>;

// A tree that is a state's body.
struct NestedTree {
  Decision (*find)(const void* callable, void* owner) = nullptr;
  Callback<void, ErasedEvent> forward;
};

// std::invoke without the cost of including <functional>.
template <class F, class Owner, class... Rest>
decltype(auto) Invoke(const F& f, Owner& owner, Rest&... rest) {
  if constexpr (std::is_member_function_pointer_v<F>) {
    return (owner.*f)(rest...);
  } else if constexpr (std::is_member_object_pointer_v<F>) {
    return owner.*f;
  } else {
    return f(owner, rest...);
  }
}

// Calls `f` with the owner, and with whichever of the machine and the argument it asks for.
template <class F, class Owner, class TypedMachine, class Argument>
decltype(auto) InvokeWithWhatItTakes(const F& f, Owner& owner, TypedMachine& machine, const Argument& argument) {
  if constexpr (std::is_invocable_v<const F&, Owner&>) {
    return Invoke(f, owner);
  } else if constexpr (std::is_invocable_v<const F&, Owner&, const Argument&>) {
    return Invoke(f, owner, argument);
  } else if constexpr (std::is_invocable_v<const F&, Owner&, TypedMachine&>) {
    return Invoke(f, owner, machine);
  } else {
    static_assert(std::is_invocable_v<const F&, Owner&, TypedMachine&, const Argument&>,
                  "A callback takes (Owner&), then StateMachine<Owner, Id>& if it wants, then dt or the event if it "
                  "wants. It can't be mutable, because all owners share it: keep changing data in the owner.");
    return Invoke(f, owner, machine, argument);
  }
}

}  // namespace detail
}  // namespace butai::fsm
