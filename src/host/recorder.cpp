#include "host/recorder.hpp"

#include <bit>

#include "butai/core/version.hpp"
#include "text/strings.hpp"
#include "world/hasher.hpp"

namespace butai::host {

Recorder::Recorder(const std::string& path, const Setup& setup, const SaveContents& save)
    : file_(path), path_(platform::ToPath(path)) {
  std::error_code error;
  if (std::filesystem::is_symlink(path_, error)) path_ = std::filesystem::weakly_canonical(path_, error);
  ByteWriter header;
  header.Number(kReplayFormat, 4).Text(kVersion).Text(setup.program).Number(setup.seed, 8).Text(setup.scene);
  header.Number(setup.flags.size(), 4);
  for (const GivenFlag& flag : setup.flags) header.Text(flag.name).Text(flag.value);
  header.Number(detail::kHashVersion, 4);
  Queue(RecordKind::Header, header);
  if (save.values) Queue(RecordKind::Save, ByteWriter().Text(EncodeSave(save)));
}

Recorder::~Recorder() {
  std::error_code ignored;
  if (!earlier_.empty()) std::filesystem::remove(earlier_, ignored);
}

void Recorder::AddFindingNote(const FindingNote& note) {
  ByteWriter body;
  body.Number(note.objectId, 4).Number(note.tick, 8).Text(note.message);
  Queue(RecordKind::Finding, body.Number(note.playerName, 8).Number(note.isDivergence ? 1 : 0, 1));
}

void Recorder::BeginCommand(std::size_t index, const Command& command) {
  if (index != commands_) Queue(RecordKind::Rewind, ByteWriter().Number(index, 8));
  if (command.kind == Command::Kind::Tick) Queue(RecordKind::Tick, ByteWriter().Controls(command.input));
  if (command.kind == Command::Kind::Reload) Queue(RecordKind::Reload, {});
  if (command.kind != Command::Kind::Reload && std::exchange(layout_, command.input.layout) != command.input.layout)
    Queue(RecordKind::Layout, ByteWriter().Layout(layout_));
  if (command.tuning != nullptr) {
    ByteWriter body;
    body.Number(command.tuning->size(), 4);
    for (const auto& [name, value] : *command.tuning) body.Text(name).Number(std::bit_cast<std::uint64_t>(value), 8);
    Queue(RecordKind::Tuning, body);
  }
  commands_ = index + 1;
  isInCommand_ = true;
  for (const auto& [path, bytes] : command.files) AddFile(path, bytes);
  if (command.kind != Command::Kind::Start) Send(false);
}

void Recorder::AddFile(const std::string& path, const FileBytes& bytes) {
  if (!isInCommand_) return;
  ByteWriter body;
  body.Text(path).Number(bytes ? 1 : 0, 1);
  if (bytes) body.Text(*bytes);
  Queue(RecordKind::File, body);
  if (sentBytes_ > 0) Send(false);
}

void Recorder::EndCommand(std::uint64_t hash) {
  isInCommand_ = false;
  Queue(RecordKind::Hash, ByteWriter().Number(hash, 8));
  if (sentBytes_ > 0) Send(false);
}

void Recorder::Finish() {
  Queue(RecordKind::End, {});
  Send(true);
}

void Recorder::CopyFinished(const std::string& path) const {
  Checksum checksum = checksum_;
  const std::string sent = sentBytes_ > 0 ? platform::ReadFile(platform::ToUtf8(path_)) : "";
  platform::WriteFile(path, sent + queued_ + FrameRecord(RecordKind::End, {}, checksum));
}

void Recorder::Queue(RecordKind kind, const ByteWriter& body) { queued_ += FrameRecord(kind, body.bytes, checksum_); }

void Recorder::Send(bool isLast) {
  try {
    if (sentBytes_ + queued_.size() > platform::kMaxFileBytes) {
      throw InputError({platform::ToUtf8(path_)}, "the replay would pass the limit of 256 MB");
    }
    file_.Write(queued_);
    file_.Flush();
    if (sentBytes_ == 0) BackUpEarlierFile();
    isLast ? file_.Commit() : file_.Publish();
  } catch (const InputError& error) {
    throw InputError(error.Where(), error.Cause() + RestoreEarlierFile());
  }
  sentBytes_ += queued_.size();
  queued_.clear();
}

void Recorder::BackUpEarlierFile() {
  std::error_code error;
  if (!file_.IsDraft() || !std::filesystem::exists(path_, error)) return;
  const std::filesystem::path aside = platform::UnusedName(path_, ".old");
  std::filesystem::rename(path_, aside, error);
  if (error) throw InputError({platform::ToUtf8(path_)}, "the file can't be replaced: " + error.message());
  earlier_ = aside;
}

// Returns the end of the error's message.
std::string Recorder::RestoreEarlierFile() {
  if (earlier_.empty()) return sentBytes_ > 0 ? "; what was written so far can be played" : "";
  const std::filesystem::path earlier = std::exchange(earlier_, {});
  const std::filesystem::path partial = platform::UnusedName(path_, ".part");
  std::error_code error;
  std::filesystem::rename(path_, partial, error);
  const std::string kept = error ? "" : ", and the replay so far is " + text::QuotePath(platform::ToUtf8(partial));
  std::filesystem::rename(earlier, path_, error);
  return "; the earlier file is " + (error ? "now " + text::QuotePath(platform::ToUtf8(earlier)) : "as it was") + kept;
}

}  // namespace butai::host
