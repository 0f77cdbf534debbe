#include "watchdog.hpp"

#include <chrono>
#include <cstdlib>
#include <thread>

#include "world/hooks.hpp"

namespace butai::playtest {
namespace {

constexpr std::chrono::milliseconds kPollInterval{50};

Journal* watchedJournal = nullptr;
// The game's thread's own variable, so that another thread can read it while that one is in an endless loop.
const detail::MisuseContext* const* gameContext = nullptr;

void NoteEnding(Journal::Ending ending) {
  watchedJournal->ending = ending;
  const detail::HookScope* scope = detail::HookScope::Of(*gameContext);
  const detail::HookSite site = scope != nullptr ? scope->Site() : detail::HookSite{};
  if (site.hook == nullptr) return;
  CopyText(watchedJournal->hook, site.hook);
  watchedJournal->objectId = site.object.id;
  if (const GameObject* object = scope->GetEngine().world.Find(site.object))
    CopyText(watchedJournal->object, object->Name());
}

// It counts its own sleeps, so a computer that was suspended has had no hang.
[[noreturn]] void WatchForHang(Journal& journal) {
  std::uint64_t last = 0;
  for (float seconds = 0;; std::this_thread::sleep_for(kPollInterval)) {
    const std::uint64_t beat = journal.heartbeat;
    const bool isSameTick = std::exchange(last, beat) == beat && beat % 2 == 1;
    if (!isSameTick) journal.slowestTickSeconds = std::max(journal.slowestTickSeconds.load(), seconds);
    seconds = isSameTick ? seconds + std::chrono::duration<float>(kPollInterval).count() : 0;
    if (seconds <= journal.hangSeconds) continue;
    NoteEnding(Journal::Ending::Hang);
    std::_Exit(1);
  }
}

}  // namespace

void StartWatchdog(Journal& journal) {
  watchedJournal = &journal;
  gameContext = &detail::misuseContext;
  platform::HandleCrashes([](platform::CrashCause cause) {
    // Reading the stage may crash again.
    if (watchedJournal->ending == Journal::Ending::Hang) return;
    watchedJournal->crashCause = cause;
    NoteEnding(Journal::Ending::Crash);
  });
  std::atexit([] {
    NoteEnding(Journal::Ending::Exit);
    std::_Exit(1);
  });
  std::thread(WatchForHang, std::ref(journal)).detach();
}

}  // namespace butai::playtest
