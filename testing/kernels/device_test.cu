// The executor: launches, transfers, sorts and scans.
#include <numeric>
#include <thread>

#include "execution/algorithms.h"
#include "fixture.h"
#include "support/random.h"

namespace octant::test {
namespace {

// nvcc takes no kernel lambda in a private member, which a test's body is.

std::vector<Index> visitCounts(Device& device, std::size_t count) {
  auto buffer = Buffer<Index>::filled(device, count + 1, 0);
  const Span<Index> visits = buffer.span();
  forEach(device, count, [=] OCTANT_HD(Index i) { atomic::add(visits[i], 1U); });
  return download(buffer);
}

std::vector<Index> eachRepeatedByItsRemainder(Device& device, std::size_t count) {
  return download(selectIndices(device, count, [] OCTANT_HD(std::size_t i) { return i % 3; }));
}

template <class Key>
void expectStableSort(Device& device, std::size_t size, int bits) {
  Random random(size);
  std::vector<Key> keys(size);
  for (std::size_t i = 0; i < size; ++i) {
    // Some keys repeat, however many bits there are.
    keys[i] = i % 4 == 3 ? keys[i / 2] : static_cast<Key>(random.bits() >> (64 - bits));
  }
  std::vector<Index> order(size);
  std::iota(order.begin(), order.end(), 0);
  Buffer<Key> sortedKeys = upload(device, sourceOf(keys));
  Buffer<Index> sortedIds = upload(device, sourceOf(order));
  sortByKey(sortedKeys, sortedIds, bits);

  std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return keys[a] < keys[b]; });
  std::sort(keys.begin(), keys.end());
  EXPECT_TRUE(identical(download(sortedIds), order)) << size << " keys of " << bits << " bits";
  EXPECT_TRUE(identical(download(sortedKeys), keys)) << size << " keys of " << bits << " bits";
}

/// 12 bytes, so that no power-of-two chunk holds a whole number of them.
using Stamp = Vec3<Index>;

Stamp stampOf(std::size_t index, Index mark) {
  return {static_cast<Index>(index), static_cast<Index>(~index), mark};
}

/// How many of `size` elements come back from the device unchanged and in their place.
std::size_t roundTrip(Device& device, std::size_t size, Index mark) {
  const auto write = [&](std::size_t first, std::size_t count, Stamp* chunk) {
    for (std::size_t i = 0; i < count; ++i) {
      chunk[i] = stampOf(first + i, mark);
    }
  };
  std::atomic<std::size_t> intact{0};
  download(upload(device, Source<Stamp>{size, write}),
           countMatches<Stamp>(intact, [mark](std::size_t i) { return stampOf(i, mark); }));
  return intact;
}

class Executor : public Fixture {};
OCTANT_INSTANTIATE(Executor, asGiven);

TEST_P(Executor, VisitsEachIndexOnce) {
  for (const std::size_t count : {0, 1, 255, 256, 257, 100'003}) {
    std::vector<Index> expected(count, 1);
    expected.push_back(0);
    EXPECT_TRUE(identical(visitCounts(device(), count), expected)) << count;
  }
}

TEST_P(Executor, SortsStably) {
  for (const std::size_t size : {0, 1, 2, 1000, 70'001}) {
    for (const int bits : {1, 11, 32}) {
      expectStableSort<std::uint32_t>(device(), size, bits);
    }
    for (const int bits : {33, 64}) {
      expectStableSort<std::uint64_t>(device(), size, bits);
    }
  }
}

TEST_P(Executor, ScansPast32Bits) {
  for (const std::size_t size : {1, 2, 1000, 300'001}) {
    Random random(size);
    std::vector<std::uint64_t> values(size);
    std::generate(values.begin(), values.end(), [&] { return random.bits() >> 24; });
    Buffer<std::uint64_t> sums = upload(device(), sourceOf(values));
    device().exclusiveScan(sums.span().data(), size);

    std::vector<std::uint64_t> expected{0};
    std::partial_sum(values.begin(), values.end() - 1, std::back_inserter(expected));
    EXPECT_TRUE(identical(download(sums), expected)) << size;
  }
}

TEST_P(Executor, SelectsInAscendingOrder) {
  EXPECT_EQ(eachRepeatedByItsRemainder(device(), 6), (std::vector<Index>{1, 2, 2, 4, 5, 5}));
  EXPECT_TRUE(eachRepeatedByItsRemainder(device(), 1).empty());
}

TEST_P(Executor, TransfersMoreThanTheStagingAreaHolds) {
  for (const std::size_t size : {0, 1, 100'003, 7'000'001}) {
    EXPECT_EQ(roundTrip(device(), size, 0), size);
  }
}

TEST_P(Executor, TransfersPartsOfArrays) {
  const std::vector<int> digits{0, 1, 2, 3, 4, 5, 6, 7};
  auto buffer = Buffer<int>::filled(device(), 5, 0xff);
  upload(device(), sourceOf(digits), 4, buffer.span().slice(1, 3));
  EXPECT_EQ(download(buffer), (std::vector<int>{-1, 4, 5, 6, -1}));

  std::vector<int> part(4, 9);
  download(device(), buffer.view().slice(2, 2), sinkInto(part.data()), 1, device().fence());
  EXPECT_EQ(part, (std::vector<int>{9, 5, 6, 9}));
}

TEST_P(Executor, IsSharedBetweenThreads) {
  const std::size_t size = 1'000'003;
  std::vector<std::thread> threads;
  threads.reserve(3);
  for (Index mark = 0; mark < 3; ++mark) {
    threads.emplace_back([&, mark] { EXPECT_EQ(roundTrip(device(), size, mark), size); });
  }
  for (std::thread& thread : threads) {
    thread.join();
  }
}

TEST(DebugCpu, PoisonsFreshMemory) {
  const std::vector<Index> fresh = download(Buffer<Index>(debugCpuDevice(), 100'000));
  EXPECT_EQ(std::count(fresh.begin(), fresh.end(), 0U), 0);
}

} // namespace
} // namespace octant::test
