// Tile data in each of Tiled's encodings. Compressed data is decompressed in pieces straight into the grid, so a
// decompression bomb is refused at the first extra cell.
#include "tiled_data.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>
extern "C" {
#include <b64/cdecode.h>
}

#include <array>
#include <cstring>
#include <memory>
#include <new>

#include "text/strings.hpp"

namespace butai::level {
namespace {

using Bytes = std::span<const unsigned char>;
using DecompressBuffer = std::array<unsigned char, 16384>;

// libb64 skips all that it doesn't know, so damage would shift the tiles with no message.
void CheckBase64(Node data) {
  const std::string text(data.Text());
  std::size_t at =
      std::strspn(text.c_str(), "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/ \t\n\v\f\r");
  at += std::strspn(text.c_str() + at, "= \t\n\v\f\r");
  if (at == text.size()) return;
  throw InputError(data.Owner().At(data.Owner().TextOffset(data) + at),
                   "the layer's data isn't base64 at " + text::Quote(text.substr(at), 12));
}

std::vector<unsigned char> DecodeBase64(Node data) {
  CheckBase64(data);
  const std::string_view text = data.Text();
  std::vector<unsigned char> bytes(text.size() / 4 * 3 + 4);  // libb64 writes one byte past the last whole one
  base64_decodestate state{};
  base64_init_decodestate(&state);
  bytes.resize(
      base64_decode_block(text.data(), static_cast<int>(text.size()), reinterpret_cast<char*>(bytes.data()), &state));
  return bytes;
}

// Joins a stream of bytes into little-endian tile IDs.
class TileBytes {
 public:
  TileBytes(GridFiller& filler, Node data) : filler_(filler), data_(data), offset_(data.Owner().Offset(data)) {}

  void Add(Bytes bytes) {
    for (const unsigned char byte : bytes) {
      id_ = id_ >> 8 | std::uint32_t{byte} << 24;
      if (++count_ % 4 == 0) filler_.Put(id_, offset_);
    }
  }

  void Finish() const {
    if (count_ % 4 != 0)
      data_.Fail("the layer's data is " + std::to_string(count_) + " bytes, which isn't 4 for each tile");
  }

 private:
  GridFiller& filler_;
  Node data_;
  std::size_t offset_;
  std::uint32_t id_ = 0;
  std::size_t count_ = 0;
};

[[noreturn]] void FailToDecompress(Node data, std::string_view method, const char* reason) {
  data.Fail("the layer's " + std::string(method) +
            " data can't be unpacked: " + (reason != nullptr ? reason : "it is cut short"));
}

void DecompressZlib(Bytes compressed, TileBytes& tiles, Node data, std::string_view method) {
  z_stream stream{};
  constexpr int kZlibOrGzip = 32 + MAX_WBITS;
  if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> cleanUp(&stream, inflateEnd);
  stream.next_in = compressed.data();
  stream.avail_in = static_cast<uInt>(compressed.size());
  DecompressBuffer buffer;
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = buffer.data();
    stream.avail_out = static_cast<uInt>(buffer.size());
    status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status != Z_OK && status != Z_STREAM_END) FailToDecompress(data, method, stream.msg);
    tiles.Add({buffer.data(), buffer.size() - stream.avail_out});
  }
  if (stream.avail_in != 0) FailToDecompress(data, method, "it goes on after its end");
}

void DecompressZstd(Bytes compressed, TileBytes& tiles, Node data) {
  const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> stream(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!stream) throw std::bad_alloc();
  ZSTD_inBuffer in{compressed.data(), compressed.size(), 0};
  DecompressBuffer buffer;
  for (std::size_t wanted = 1; wanted != 0 || in.pos < in.size;) {
    ZSTD_outBuffer out{buffer.data(), buffer.size(), 0};
    wanted = ZSTD_decompressStream(stream.get(), &out, &in);
    if (ZSTD_getErrorCode(wanted) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    if (ZSTD_isError(wanted) != 0) FailToDecompress(data, "zstd", ZSTD_getErrorName(wanted));
    if (wanted != 0 && in.pos == in.size && out.pos < out.size) FailToDecompress(data, "zstd", nullptr);
    tiles.Add({buffer.data(), out.pos});
  }
}

void PutBase64(GridFiller& filler, Node compression, Node data) {
  const std::string_view method = compression.Text();
  if (!method.empty() && method != "zlib" && method != "gzip" && method != "zstd") {
    compression.Refuse("which is not supported: use zlib, gzip, zstd or none");
  }
  const std::vector<unsigned char> bytes = DecodeBase64(data);
  TileBytes tiles(filler, data);
  if (method.empty()) {
    tiles.Add(bytes);
  } else if (method == "zstd") {
    DecompressZstd(bytes, tiles, data);
  } else {
    DecompressZlib(bytes, tiles, data, method);
  }
  tiles.Finish();
}

void PutTileElements(GridFiller& filler, Node data) {
  const Document& document = data.Owner();
  for (Node tile = document.First(data); tile; tile = document.Next(tile)) {
    if (tile.Name() != "tile") tile.Fail("expected \"tile\", but found " + text::Quote(tile.Name()));
    const Node id = tile["gid"];
    filler.Put(id ? static_cast<std::uint32_t>(id.Integer(0, 0xFFFFFFFF)) : 0, document.Offset(tile));
  }
}

}  // namespace

void PutTiles(GridFiller& filler, Node format, Node data) {
  const Node encoding = format["encoding"];
  if (encoding.Text() == "base64" && data.Type() != NodeType::RawArray) {
    PutBase64(filler, format["compression"], data);
  } else if (!encoding.Text().empty() && encoding.Text() != "csv" && encoding.Text() != "base64") {
    encoding.Refuse("which is not supported: use csv or base64");
  } else if (data.IsXml() && data.Type() == NodeType::Object && encoding.Text().empty()) {
    PutTileElements(filler, data);
  } else {
    filler.PutList();
  }
}

}  // namespace butai::level
