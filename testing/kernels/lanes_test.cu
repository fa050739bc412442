// What a lane group does differently on each backend and instruction set.
#include <numeric>

#include "execution/algorithms.h"
#include "execution/columns.h"
#include "execution/lanes_sort.h"
#include "fixture.h"
#include "support/random.h"

namespace octant::test {
namespace {

/// Its members lie in blocks of every kind: doubles alone, a double with words, and words alone.
struct alignas(16) Mixed {
  double wide[3];
  std::uint32_t narrow[6];
};

struct Picker {
  using Scratch = NoScratch;
  static constexpr int residentGroups = 16;
  static constexpr InstructionSet hostSet = InstructionSet::Avx512;

  Span<const Mixed> values;
  Span<const Index> picks;
  Span<Mixed> picked;

  OCTANT_INLINE void operator()(Index /*group*/, Scratch& /*scratch*/) const {
    const auto columns = lanes::gather<3>(values.data(), [&](int lane) { return picks[lane]; });
    lanes::each([&](int lane) { picked[lane] = columns[lane]; });
  }
};

struct Sorter {
  static constexpr int capacity = 1536;
  static constexpr int residentGroups = 8;

  struct Scratch {
    lanes::Pairs<capacity> pairs;
    lanes::Bins<capacity> bins;
  };

  Span<const double> keys;
  Span<Index> ids;

  OCTANT_INLINE void operator()(Index /*group*/, Scratch& scratch) const {
    const auto size = static_cast<int>(ids.size());
    lanes::eachBelow(size, [&](int i) {
      scratch.pairs.keys[i] = keys[ids[i]];
      scratch.pairs.values[i] = ids[i];
    });
    lanes::sort(scratch.pairs, size, scratch.bins);
    lanes::eachBelow(size, [&](int i) { ids[i] = scratch.pairs.values[i]; });
  }
};

class Lanes : public Fixture {
protected:
  void expectSorted(const std::vector<double>& keys, const char* kind) const {
    std::vector<Index> ids(keys.size());
    std::iota(ids.rbegin(), ids.rend(), 0);
    const Buffer<double> keyBuffer = upload(device(), sourceOf(keys));
    Buffer<Index> sorted = upload(device(), sourceOf(ids));
    forEachGroup(device(), 1, Sorter{keyBuffer.view(), sorted.span()});

    std::sort(ids.begin(), ids.end(),
              [&](Index a, Index b) { return std::pair(keys[a], a) < std::pair(keys[b], b); });
    EXPECT_TRUE(identical(download(sorted), ids)) << keys.size() << ' ' << kind;
  }
};
OCTANT_INSTANTIATE(Lanes, asGiven);

TEST_P(Lanes, GatherEveryMember) {
  Random random(1);
  std::vector<Mixed> values(100);
  for (Mixed& value : values) {
    std::generate_n(value.wide, 3, [&] { return random.uniform(-1, 1); });
    std::generate_n(value.narrow, 6, [&] { return static_cast<std::uint32_t>(random.bits()); });
  }
  std::vector<Index> picks(lanes::width);
  std::generate(picks.begin(), picks.end(), [&] { return random.bits() % values.size(); });
  const Buffer<Mixed> valueBuffer = upload(device(), sourceOf(values));
  const Buffer<Index> pickBuffer = upload(device(), sourceOf(picks));
  Buffer<Mixed> pickedBuffer(device(), lanes::width);
  forEachGroup(device(), 1, Picker{valueBuffer.view(), pickBuffer.view(), pickedBuffer.span()});

  const std::vector<Mixed> picked = download(pickedBuffer);
  for (int lane = 0; lane < lanes::width; ++lane) {
    const Mixed& expected = values[picks[lane]];
    EXPECT_TRUE(std::equal(expected.wide, expected.wide + 3, picked[lane].wide)) << lane;
    EXPECT_TRUE(std::equal(expected.narrow, expected.narrow + 6, picked[lane].narrow)) << lane;
  }
}

TEST_P(Lanes, SortByKeyAndThenByValue) {
  for (const std::size_t size : {0, 1, 2, 33, 97, 500, 1025, 1536}) {
    Random random(size);
    const auto keysFrom = [&](auto draw) {
      std::vector<double> keys(size);
      std::generate(keys.begin(), keys.end(), draw);
      return keys;
    };
    expectSorted(keysFrom([&] { return random.uniform(0, 1); }), "even");
    expectSorted(keysFrom([&] { return std::floor(random.uniform(0, 5)); }), "tied");
    expectSorted(keysFrom([&] { return std::exp2(random.uniform(-1074, 1030)); }), "far apart");
    expectSorted(keysFrom([&] { return 0x1p-1074 * (random.bits() % 3); }), "tiny");
  }
}

} // namespace
} // namespace octant::test
