// butai::fsm is headers alone, but its long, seldom-run functions would be a third of the time that a game's file takes
// to compile. So the stage's library holds them, and a file that uses the stage leaves them out.
#pragma once

#include "butai/fsm/state_machine.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a keyword.
#define BUTAI_MACHINE_FUNCTIONS(prefix)                                                                         \
  prefix template StateIndex detail::ChartDraft::AddState<>(std::int64_t, std::string_view);                    \
  prefix template void detail::ChartDraft::SetParent<>(StateIndex, std::int64_t);                               \
  prefix template void detail::ChartDraft::AddHook<>(StateIndex, detail::Hook, detail::Action);                 \
  prefix template void detail::ChartDraft::AddGuard<>(StateIndex, std::string_view, detail::Guard, bool,        \
                                                      detail::Destination);                                     \
  prefix template void detail::ChartDraft::AddTimer<>(StateIndex, std::string_view, float, detail::Duration,    \
                                                      detail::Destination);                                     \
  prefix template void detail::ChartDraft::AddReaction<>(StateIndex, detail::Reaction, detail::Destination);    \
  prefix template Chart detail::ChartDraft::Finish<>();                                                         \
  prefix template void Machine::StartAs<>(void*, Observer*);                                                    \
  prefix template bool Machine::SendAs<>(void*, TypeId, const void*, Observer*);                                \
  prefix template void Machine::StopAs<>(void*, Observer*);                                                     \
  prefix template void Machine::ExitAs<>(void*);                                                                \
  prefix template void Machine::Decide<>(detail::Call&, StateIndex, const detail::Check*, bool, float, Origin); \
  prefix template void Machine::EnterEmptyRegions<>(detail::Call&, Origin);                                     \
  prefix template std::string_view Machine::PathOfRegions<>() const;                                            \
  prefix template void detail::ChartDraft::SetRegion<>(StateIndex, std::string_view);                           \
  prefix template void Machine::Finish<>(detail::Call&);                                                        \
  prefix template void Machine::UpdateRegionsOrRefuse<>(void*, float, Observer*);                               \
  prefix template void Machine::Ask<>(Effect, StateIndex);
// NOLINTEND(bugprone-macro-parentheses)

namespace butai::fsm {
BUTAI_MACHINE_FUNCTIONS(extern)
}
