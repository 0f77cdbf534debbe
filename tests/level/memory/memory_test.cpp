// Reading levels with little memory. The limit is in operator new, because sanitizers can't run under the system's.
#include <cstdlib>
#include <new>
#include <pugixml.hpp>

#include "../levels.hpp"
#include "level/document.hpp"

namespace butai::level {
namespace {

std::size_t bytesLeft = SIZE_MAX;

void* AllocateWithinBudget(std::size_t size) {
  if (size > bytesLeft) return nullptr;
  if (bytesLeft != SIZE_MAX) bytesLeft -= size;
  return std::malloc(size > 0 ? size : 1);
}

// Called through a pointer, or GCC warns that memory from `new` goes to `free`.
void (*volatile freeMemory)(void*) = [](void* memory) { std::free(memory); };

// Limits the sum of all allocations while it exists.
struct MemoryBudget {
  explicit MemoryBudget(std::size_t bytes) { bytesLeft = bytes; }
  ~MemoryBudget() { bytesLeft = SIZE_MAX; }
};

// The start of a file whose tree takes 8 MB.
std::string ManyValues(const std::string& value) { return "{\"layers\":[" + Repeat(value + ",", 200'000); }

TEST(LevelMemory, JsonPastALimitIsRefusedBeforeItHasATree) {
  const auto parse = [](std::string text, std::size_t maxValues) {
    const MemoryBudget budget(3'000'000);
    ParseJson(std::move(text), "m.tmj", {.maxValues = maxValues, .maxUncheckedValues = 1000});
  };
  for (const char* value : {"[]", "{}", "0", "\"\""}) {
    EXPECT_INPUT_ERROR(parse(ManyValues(value) + "0]}", 200'000), "m.tmj:1:", "limit of 200,000 values");
  }
  EXPECT_INPUT_ERROR(parse(ManyValues("0") + Repeat("[", 100), 1'000'000), "limit of 64");
  EXPECT_INPUT_ERROR(parse(ManyValues("0"), 1'000'000), "ends too soon");
}

TEST(LevelMemory, JsonThatIsCheckedFirstStillGetsItsWholeTree) {
  const std::string text = R"({"a":["x\n",{"b":"y\t"}],"data":[[1],2,3,4,5,6,7,8],"c":7})";
  for (std::size_t unchecked = 0; unchecked <= 8; ++unchecked) {
    const auto document = ParseJson(text, "m.tmj", {.maxValues = 7, .maxUncheckedValues = unchecked});
    const Node root = document->Root();
    EXPECT_EQ(root["a"].Children().at(0).Text(), "x\n");
    EXPECT_EQ(root["a"].Children().at(1)["b"].Text(), "y\t");
    EXPECT_EQ(root["data"].Text(), "[1],2,3,4,5,6,7,8");
    EXPECT_EQ(root["c"].Number(), 7);
  }
}

TEST(LevelMemory, TheXmlParserSaysThatMemoryRanOut) {
  const auto allocate = pugi::get_memory_allocation_function();
  const auto deallocate = pugi::get_memory_deallocation_function();
  pugi::set_memory_management_functions([](std::size_t) -> void* { return nullptr; }, deallocate);
  EXPECT_INPUT_ERROR(ReadText("m.tmx", "<map>" + Repeat("<tile/>", 10'000) + "</map>"), "m.tmx: memory ran out");
  pugi::set_memory_management_functions(allocate, deallocate);
}

TEST(LevelMemory, EveryFormatSaysThatMemoryRanOut) {
  const FileMap files{
      {"a.tmj", ManyValues("0") + "0]}"},
      {"a.ldtk", ManyValues("0") + "0]}"},
      {"a.csv", "kind,x\n" + Repeat("a\n", 50'000)},
      {"a.map", "type octile\nheight 8192\nwidth 8192\nmap\n"},
      {"a.tmx", "<map width='8192' height='8192' tilewidth='1' tileheight='1'><layer><data/></layer></map>"}};
  const auto read = [&](const std::string& path) {
    const MemoryBudget budget(3'000'000);
    ReadFrom(files, path);
  };
  for (const auto& file : files) EXPECT_INPUT_ERROR(read(file.first), file.first + ": memory ran out");
}

}  // namespace
}  // namespace butai::level

void* operator new(std::size_t size) {
  if (void* memory = butai::level::AllocateWithinBudget(size)) return memory;
  butai::level::bytesLeft = SIZE_MAX;  // as unwinding would free memory, which the error message needs
  throw std::bad_alloc();
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return butai::level::AllocateWithinBudget(size);
}
void operator delete(void* memory) noexcept { butai::level::freeMemory(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { butai::level::freeMemory(memory); }
