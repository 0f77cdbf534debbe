// The quick version of the fuzzers: seeded damage to each of their seeds.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <vector>

#include "butai/math/random.hpp"
#include "parsers.hpp"
#include "platform/files.hpp"
#include "support/paths.hpp"
#include "text/strings.hpp"

namespace butai::fuzz {
namespace {

std::vector<std::string> NamesIn(const std::string& folder) {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(test::SourcePath(folder)))
    names.push_back(platform::ToUtf8(entry.path().filename()));
  std::sort(names.begin(), names.end());
  return names;
}

void Mutate(std::string& bytes, Random& random) {
  constexpr std::array kFragments{"0",    "-1",   "1e39", "4294967296", "nan",  "0,5", "",   "\"",
                                  "\n",   "\r",   ",",    ";",          "\t",   " ",   "[]", "{}",
                                  "null", "<a/>", "&#1;", "\\u001b",    "\xE3", "壁",  "#"};
  const auto pick = [&](std::size_t count) {
    return static_cast<std::size_t>(random.Int(0, static_cast<int>(count) - 1));
  };
  const std::size_t at = pick(bytes.size() + 1);
  const std::size_t length = pick(12);
  const std::size_t other = pick(bytes.size() + 1);
  const char* fragment = kFragments[pick(kFragments.size())];
  const std::size_t number = std::min(bytes.find_first_of("0123456789", at), bytes.size());
  switch (random.Int(0, 7)) {
    case 0:
      bytes.resize(at);
      break;
    case 1:
      bytes.erase(at, length);
      break;
    case 2:
      bytes.insert(at, bytes.substr(other, 4 * length));
      break;
    case 3:
      bytes.replace(at, 1, 1, static_cast<char>(random.Bits()));
      break;
    case 4:
      bytes.insert(at, fragment);
      break;
    default:
      bytes.replace(number, bytes.find_first_not_of("0123456789.", number) - number, fragment);
  }
}

class Parser : public testing::TestWithParam<std::string> {};

TEST_P(Parser, KeepsItsInvariantsOnDamagedInput) {
  if (BUTAI_READS_TILED == 0 && GetParam().starts_with("tiled")) GTEST_SKIP() << "built without the Tiled reader";
  constexpr int kRounds = 1500;
  const std::string folder = "fuzz/seeds/" + GetParam();
  std::vector<std::string> seeds;
  for (const std::string& name : NamesIn(folder)) {
    seeds.push_back(platform::ReadFile(platform::ToUtf8(test::SourcePath(folder) / name)));
    EXPECT_TRUE(Feed(GetParam(), seeds.back())) << name;
  }
  Random random(7);
  int accepted = 0;
  for (int round = 0; round < kRounds; ++round) {
    std::string bytes = seeds.at(round % seeds.size());
    for (int edits = random.Int(1, 3); edits > 0; --edits) Mutate(bytes, random);
    ASSERT_NO_THROW(accepted += Feed(GetParam(), bytes) ? 1 : 0) << text::Quote(bytes, 10000);
  }
  // Damage that is always refused, or never, would show little.
  EXPECT_GT(accepted, 0);
  EXPECT_LT(accepted, kRounds);
}

INSTANTIATE_TEST_SUITE_P(Each, Parser, testing::ValuesIn(NamesIn("fuzz/seeds")),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace butai::fuzz
