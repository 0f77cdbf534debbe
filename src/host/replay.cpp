#include "host/replay.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "butai/core.hpp"
#include "host/replay_format.hpp"
#include "text/strings.hpp"

namespace butai::host {
namespace {

std::string DescribeDamage(const Replay& replay) {
  const std::string byte = std::to_string(replay.validBytes);
  if (replay.ending == Replay::Ending::Damaged) return "the replay is damaged after byte " + byte;
  if (replay.ending == Replay::Ending::Cut) return "the replay is cut short after byte " + byte;
  return "the replay is cut short, as when the game crashed or is still recording";
}

class ReplayReader {
 public:
  ReplayReader(std::string_view bytes, const std::string& file) : bytes_(bytes), file_(file) {}

  Replay Read() {
    ReadMark();
    while (!hasEnded_ && ReadRecord()) {
    }
    if (hasEnded_ && replay_.validBytes < bytes_.size()) replay_.ending = Replay::Ending::Damaged;
    // The tick in which a game crashed is worth playing. Any other open command may have lost its files.
    if (IsInCommand() &&
        (replay_.ending != Replay::Ending::Unfinished || replay_.commands.back().kind != Command::Kind::Tick)) {
      replay_.commands.pop_back();
    }
    if (replay_.commands.empty()) Refuse(DescribeDamage(replay_) + "; none of it can be played");
    return std::move(replay_);
  }

 private:
  [[noreturn]] void Refuse(const std::string& cause) const { throw InputError({file_}, cause); }
  [[nodiscard]] bool IsInCommand() const { return !replay_.commands.empty() && !replay_.commands.back().hash; }

  void ReadMark() {
    if (bytes_.empty()) Refuse("the file is empty, so it is no replay");
    if (!kReplayMark.starts_with(bytes_.substr(0, kReplayNameBytes))) {
      Refuse("this is not a Butai replay; --record writes those, and --input plays scripts");
    }
    if (!kReplayMark.starts_with(bytes_.substr(0, kReplayMark.size()))) {
      Refuse("the replay is damaged, perhaps by being copied as text; none of it can be played");
    }
    if (bytes_.size() < kReplayMark.size()) Refuse("the replay is cut short; none of it can be played");
    replay_.validBytes = kReplayMark.size();
  }

  bool Stop(Replay::Ending ending) {
    replay_.ending = ending;
    return false;
  }

  bool ReadRecord() {
    const std::string_view rest = bytes_.substr(replay_.validBytes);
    if (rest.empty()) return Stop(Replay::Ending::Unfinished);
    if (rest.size() < kRecordHeadBytes) return Stop(Replay::Ending::Cut);
    ByteReader head(rest.substr(1));
    const std::uint64_t size = head.Number(4);
    // The size has a check of its own, or damage to it would look like a file that was cut short.
    checksum_.Add(rest.substr(0, kRecordHeadBytes - 1));
    if (head.Number(1) != (checksum_.value & 0xFF)) return Stop(Replay::Ending::Damaged);
    if (rest.size() < kRecordHeadBytes + size + kRecordTailBytes) return Stop(Replay::Ending::Cut);

    const std::string_view body = rest.substr(kRecordHeadBytes, static_cast<std::size_t>(size));
    checksum_.Add(body);
    const std::uint64_t stated = ByteReader(rest.substr(kRecordHeadBytes + body.size())).Number(kRecordTailBytes);
    if (stated != checksum_.value || !Apply(rest[0], ByteReader(body))) return Stop(Replay::Ending::Damaged);
    replay_.validBytes += kRecordHeadBytes + body.size() + kRecordTailBytes;
    return true;
  }

  // False if the record makes no sense where it stands.
  bool Apply(char letter, ByteReader body) {
    const auto kind = static_cast<RecordKind>(letter);
    if (replay_.commands.empty()) return kind == RecordKind::Header && ReadHeader(body);
    if (kind == RecordKind::Layout) return IsInCommand() && ReadLayout(body);
    if (kind == RecordKind::Finding) return ReadFinding(body);
    if (kind == RecordKind::Tuning) return IsInCommand() && ReadTuning(body);
    if (letter >= 'a' && letter <= 'z') return true;
    if (kind == RecordKind::Save) return IsInCommand() && replay_.commands.size() == 1 && ReadSave(body);
    if (IsInCommand())
      return (kind == RecordKind::File && ReadFile(body)) || (kind == RecordKind::Hash && ReadHash(body));
    if (kind == RecordKind::Tick) {
      replay_.commands.push_back({Command::Kind::Tick, body.Controls()});
      replay_.commands.back().input.layout = layout_;
    } else if (kind == RecordKind::Reload) {
      replay_.commands.push_back({Command::Kind::Reload});
    } else if (kind == RecordKind::Rewind) {
      const std::uint64_t kept = body.Number(8);
      if (kept == 0 || kept > replay_.commands.size()) return false;
      replay_.commands.resize(static_cast<std::size_t>(kept));
    } else if (kind == RecordKind::End) {
      hasEnded_ = true;
    } else {
      return false;
    }
    return !body.HasFailed();
  }

  bool ReadHeader(ByteReader& body) {
    const std::uint64_t format = body.Number(4);
    replay_.libraryVersion = body.Text();
    if (body.HasFailed() || format == 0) return false;
    if (format > kReplayFormat) {
      Refuse("the replay is in format " + std::to_string(format) + ", from Butai " +
             text::Quote(replay_.libraryVersion) + ", and Butai " + std::string(kVersion) + " reads format " +
             std::to_string(kReplayFormat) + "; none of it can be played");
    }
    replay_.setup = {.program = body.Text(), .seed = body.Number(8), .scene = body.Text()};
    for (std::uint64_t left = body.Number(4); left > 0 && !body.HasFailed(); --left) {
      replay_.setup.flags.push_back({body.Text(), body.Text()});
    }
    if (!body.IsAtEnd()) replay_.hashVersion = body.Number(4);
    replay_.commands.push_back({Command::Kind::Start});
    return !body.HasFailed();
  }

  bool ReadSave(ByteReader& body) {
    try {
      replay_.save = ParseSave(body.Text(), file_);
    } catch (const InputError& error) {
      Refuse("in the replay, " + error.Cause() + "; none of it can be played");
    }
    return true;
  }

  bool ReadLayout(ByteReader& body) {
    replay_.commands.back().input.layout = layout_ = body.Layout();
    return !body.HasFailed();
  }

  bool ReadTuning(ByteReader& body) {
    detail::TunedValues values;
    for (std::uint64_t left = body.Number(4); left > 0 && !body.HasFailed(); --left) {
      double& value = values[body.Text()];
      value = std::bit_cast<double>(body.Number(8));
      if (!std::isfinite(value)) body.Fail();
    }
    if (!body.HasFailed())
      replay_.commands.back().tuning = std::make_shared<const detail::TunedValues>(std::move(values));
    return !body.HasFailed();
  }

  bool ReadFinding(ByteReader& body) {
    constexpr std::uint64_t kMaxTick = std::numeric_limits<int>::max();
    FindingNote note{static_cast<std::uint32_t>(body.Number(4)),
                     static_cast<std::int64_t>(std::min(body.Number(8), kMaxTick)), body.Text(), body.Number(8),
                     body.Number(1) != 0};
    if (!body.HasFailed()) replay_.finding = std::move(note);
    return !body.HasFailed();
  }

  bool ReadFile(ByteReader& body) {
    const std::string path = body.Text();
    const bool exists = body.Number(1) != 0;
    replay_.commands.back().files[path] = exists ? std::make_shared<const std::string>(body.Text()) : nullptr;
    return !body.HasFailed();
  }

  bool ReadHash(ByteReader& body) {
    const std::uint64_t hash = body.Number(8);
    if (!body.HasFailed()) replay_.commands.back().hash = hash;
    return !body.HasFailed();
  }

  std::string_view bytes_;
  const std::string& file_;
  Replay replay_;
  Checksum checksum_;
  detail::KeyboardLayout layout_;
  bool hasEnded_ = false;
};

}  // namespace

std::int64_t Replay::Ticks() const {
  return std::count_if(commands.begin(), commands.end(),
                       [](const Command& command) { return command.kind == Command::Kind::Tick; });
}

std::string Replay::Fault() const {
  if (ending == Ending::Whole) return {};
  return DescribeDamage(*this) + "; it can be played up to tick " + std::to_string(Ticks());
}

Replay ParseReplay(std::string_view bytes, const std::string& file) { return ReplayReader(bytes, file).Read(); }

}  // namespace butai::host
