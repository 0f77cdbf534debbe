#include "files.hpp"

#include <zlib.h>

#include <string_view>

#include "butai/math/random.hpp"

namespace butai::bench {
namespace {

// A quarter of the cells are walls.
std::string Cells(int side, std::string_view floor, std::string_view wall, std::string_view rowEnd) {
  Random random(1);
  std::string cells;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) cells += random.Chance(0.25f) ? wall : floor;
    cells += rowEnd;
  }
  return cells;
}

std::string CellList(int side) {
  const std::string cells = Cells(side, "0,", "1,", "\n");
  return cells.substr(0, cells.size() - 2);
}

std::string PackedCells(int side) {
  using namespace std::string_view_literals;
  const std::string bytes = Cells(side, "\0\0\0\0"sv, "\1\0\0\0"sv, "");
  uLongf size = compressBound(static_cast<uLong>(bytes.size()));
  std::vector<Bytef> packed(size + 1);
  compress2(packed.data(), &size, reinterpret_cast<const Bytef*>(bytes.data()), static_cast<uLong>(bytes.size()), 1);
  std::string text;
  for (std::size_t bit = 0; bit < 8 * size; bit += 6) {
    const int pair = packed[bit / 8] << 8 | packed[bit / 8 + 1];
    text += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >> (10 - bit % 8) & 63];
  }
  return text;
}

// `pattern` with each @ replaced by `number`, and its $ by `body`.
std::string Fill(std::string_view pattern, int number, const std::string& body = "") {
  std::string text;
  for (const char c : pattern) text += c == '@' ? std::to_string(number) : c == '$' ? body : std::string(1, c);
  return text;
}

std::string Rows(int count, std::string_view pattern, std::string_view between = "\n") {
  Random random(1);
  std::string rows;
  for (int i = 0; i < count; ++i) (rows += i > 0 ? between : "") += Fill(pattern, random.Int(100, 999));
  return rows;
}

std::string Tmx(int side, const std::string& body) {
  return Fill(R"(<map width="@" height="@" tilewidth="16" tileheight="16"><tileset firstgid="1"/>$</map>)", side, body);
}
std::string Tmj(int side, const std::string& layer) {
  return Fill(R"({"width":@,"height":@,"tilewidth":16,"tileheight":16,"tilesets":[{"firstgid":1}],"layers":[{$}]})",
              side, layer);
}
std::string Ldtk(int side, const std::string& layer) {
  return Fill(
      R"({"levels":[{"identifier":"A","layerInstances":[{"__identifier":"B","__gridSize":16,"__cWid":@,"__cHei":@,$}]}]})",
      side, layer);
}

constexpr std::string_view kTmxObject = R"(<object type="Box" x="@" y="@.5" width="32" height="16"><properties>)"
                                        R"(<property name="hp" type="int" value="@"/></properties></object>)";
constexpr std::string_view kTmjObject = R"({"type":"Box","x":@,"y":@.5,"width":32,"height":16,)"
                                        R"("properties":[{"name":"hp","type":"int","value":@}]})";
constexpr std::string_view kEntity = R"({"__identifier":"Box","px":[@,@],"__pivot":[0.5,1],"width":32,"height":16,)"
                                     R"("fieldInstances":[{"__identifier":"hp","__value":@}]})";

}  // namespace

const std::vector<Format> kGridFormats{
    {"Moving AI", "a.map",
     [](int n) { return Fill("type octile\nheight @\nwidth @\nmap\n$", n, Cells(n, ".", "@", "\n")); }},
    {"CSV grid", "a.csv", CellList},
    {"Tiled XML, csv", "a.tmx",
     [](int n) { return Tmx(n, R"(<layer><data encoding="csv">)" + CellList(n) + "</data></layer>"); }},
    {"Tiled XML, zlib", "a.tmx",
     [](int n) {
       return Tmx(n, R"(<layer><data encoding="base64" compression="zlib">)" + PackedCells(n) + "</data></layer>");
     }},
    {"Tiled JSON", "a.tmj", [](int n) { return Tmj(n, R"("type":"tilelayer","data":[)" + CellList(n) + "]"); }},
    {"LDtk", "a.ldtk", [](int n) { return Ldtk(n, R"("__type":"IntGrid","intGridCsv":[)" + CellList(n) + "]"); }},
};

const std::vector<Format> kObjectFormats{
    {"CSV table", "a.csv",
     [](int n) { return "Kind,SizeX,SizeY,SizeZ,RotY,PosX,PosY,PosZ,HP\n" + Rows(n, "Box,2,1,1,90,@,0.5,@.5,@"); }},
    {"Tiled XML", "a.tmx", [](int n) { return Tmx(1, "<objectgroup>" + Rows(n, kTmxObject) + "</objectgroup>"); }},
    {"Tiled JSON", "a.tmj",
     [](int n) { return Tmj(1, R"("type":"objectgroup","objects":[)" + Rows(n, kTmjObject, ",") + "]"); }},
    {"LDtk", "a.ldtk",
     [](int n) { return Ldtk(1, R"("__type":"Entities","entityInstances":[)" + Rows(n, kEntity, ",") + "]"); }},
};

}  // namespace butai::bench
