#include "host/replay_format.hpp"

#include <array>
#include <bit>
#include <span>
#include <vector>

namespace butai::host {
namespace {

constexpr unsigned kHeld = 1;
constexpr unsigned kPressed = 2;
constexpr unsigned kReleased = 4;

// In the order of the format, which is not tied to that of the struct.
std::array<float*, 9> AxesOf(Input& input) {
  return {&input.move.x, &input.move.y, &input.look.x,    &input.look.y,   &input.drag.x,
          &input.drag.y, &input.wheel,  &input.pointer.x, &input.pointer.y};
}

std::array<float*, 6> AxesOf(Pad& pad) {
  return {&pad.move.x, &pad.move.y, &pad.look.x, &pad.look.y, &pad.triggers.x, &pad.triggers.y};
}

// A mask of the axes that aren't 0, and then those.
template <class Owner>
void WriteAxes(ByteWriter& writer, Owner owner) {
  ByteWriter axes;
  unsigned present = 0;
  unsigned bit = 1;
  for (const float* axis : AxesOf(owner)) {
    if (const auto bits = std::bit_cast<std::uint32_t>(*axis); bits != 0) {
      present |= bit;
      axes.Number(bits, 4);
    }
    bit <<= 1;
  }
  writer.Number(present, 2).bytes += axes.bytes;
}

template <class Owner>
void ReadAxes(ByteReader& reader, Owner& owner) {
  std::uint64_t present = reader.Number(2);
  for (float* axis : AxesOf(owner)) {
    if ((present & 1) != 0) *axis = std::bit_cast<float>(static_cast<std::uint32_t>(reader.Number(4)));
    present >>= 1;
  }
  if (present != 0) reader.Fail();
}

template <class Name, std::size_t Count>
void WriteSwitches(ByteWriter& writer, const Switches<Name, Count>& switches) {
  ByteWriter list;
  for (std::size_t index = 0; index < Count && switches != Switches<Name, Count>{}; ++index) {
    const auto name = static_cast<Name>(index);
    const unsigned state = (switches.IsHeld(name) ? kHeld : 0) | (switches.WasPressed(name) ? kPressed : 0) |
                           (switches.WasReleased(name) ? kReleased : 0);
    if (state != 0) list.Number(index, 1).Number(state, 1);
  }
  writer.Number(list.bytes.size() / 2, 2).bytes += list.bytes;
}

// Repeats the presses and releases that lead to each state.
template <class Name, std::size_t Count>
void ReadSwitches(ByteReader& reader, Switches<Name, Count>& switches) {
  std::vector<std::pair<Name, std::uint64_t>> states;
  for (std::uint64_t left = reader.Number(2); left > 0 && !reader.HasFailed(); --left) {
    const std::uint64_t index = reader.Number(1);
    const std::uint64_t state = reader.Number(1);
    if (index >= Count || state == 0 || state > 7 || state == kPressed || state == (kHeld | kReleased)) {
      return reader.Fail();
    }
    states.emplace_back(static_cast<Name>(index), state);
    if ((state & kPressed) == 0) switches.Press(static_cast<Name>(index));
  }
  switches.NextTick();
  for (const auto& [name, state] : states) {
    if ((state & kPressed) != 0) switches.Press(name);
    if ((state & kReleased) != 0) switches.Release(name);
    if ((state & kHeld) != 0) switches.Press(name);
  }
}

}  // namespace

ByteWriter& ByteWriter::Number(std::uint64_t value, std::size_t size) {
  for (; size > 0; --size, value >>= 8) bytes += static_cast<char>(value & 0xFF);
  return *this;
}

ByteWriter& ByteWriter::Text(std::string_view text) {
  Number(text.size(), 4).bytes += text;
  return *this;
}

ByteWriter& ByteWriter::Controls(const Input& input) {
  WriteAxes(*this, input);
  WriteSwitches(*this, input.buttons);
  WriteSwitches(*this, input.keys);
  WriteSwitches(*this, input.mouse);
  std::size_t pads = input.pads.size();
  while (pads > 0 && input.pads[pads - 1] == Pad{}) --pads;
  if (pads == 0 && input.source == InputSource::Script) return *this;
  Number(static_cast<std::uint64_t>(input.source), 1).Number(pads, 1);
  for (const Pad& pad : std::span(input.pads).first(pads)) {
    Number(pad.connected ? 1 : 0, 1);
    WriteAxes(*this, pad);
    WriteSwitches(*this, pad.buttons);
  }
  return *this;
}

ByteWriter& ByteWriter::Layout(const detail::KeyboardLayout& layout) {
  Number(layout.characters.size(), 1);
  for (const char16_t character : layout.characters) Number(character, 2);
  return *this;
}

detail::KeyboardLayout ByteReader::Layout() {
  detail::KeyboardLayout layout;
  const std::uint64_t count = Number(1);
  for (std::size_t key = 0; key < count && key < layout.characters.size(); ++key)
    layout.characters[key] = static_cast<char16_t>(Number(2));
  return layout;
}

std::string_view ByteReader::Take(std::size_t size) {
  if (size > bytes_.size()) Fail();
  if (hasFailed_) return {};
  return std::exchange(bytes_, bytes_.substr(size)).substr(0, size);
}

std::uint64_t ByteReader::Number(std::size_t size) {
  const std::string_view bytes = Take(size);
  std::uint64_t value = 0;
  for (std::size_t at = bytes.size(); at > 0; --at) value = value << 8 | static_cast<unsigned char>(bytes[at - 1]);
  return value;
}

std::string ByteReader::Text() { return std::string(Take(static_cast<std::size_t>(Number(4)))); }

Input ByteReader::Controls() {
  Input input;
  ReadAxes(*this, input);
  ReadSwitches(*this, input.buttons);
  ReadSwitches(*this, input.keys);
  ReadSwitches(*this, input.mouse);
  if (IsAtEnd()) return input;
  const std::uint64_t source = Number(1);
  const std::uint64_t pads = Number(1);
  if (source > static_cast<std::uint64_t>(InputSource::Gamepad) || pads > input.pads.size()) Fail();
  if (hasFailed_) return input;
  input.source = static_cast<InputSource>(source);
  for (Pad& pad : std::span(input.pads).first(static_cast<std::size_t>(pads))) {
    pad.connected = Number(1) != 0;
    ReadAxes(*this, pad);
    ReadSwitches(*this, pad.buttons);
  }
  return input;
}

std::string FrameRecord(RecordKind kind, std::string_view body, Checksum& checksum) {
  ByteWriter record;
  record.Number(static_cast<unsigned char>(kind), 1).Number(body.size(), 4);
  checksum.Add(record.bytes);
  record.Number(checksum.value, 1).bytes += body;
  checksum.Add(body);
  return std::move(record.Number(checksum.value, kRecordTailBytes).bytes);
}

}  // namespace butai::host
