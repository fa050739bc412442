// The usual mistakes with device memory, and that the types rule each of them out.
#include <array>
#include <numeric>
#include <thread>

#include "execution/algorithms.h"
#include "mesh/solids.h"
#include "neighbor_fixture.h"

namespace octant::test {
namespace {

// One owner, which moves and never copies, over flat elements.
static_assert(!std::is_copy_constructible_v<Buffer<int>> &&
              !std::is_copy_assignable_v<Buffer<int>>);
static_assert(std::is_nothrow_move_constructible_v<Buffer<int>>);
static_assert(!std::is_copy_constructible_v<PointTree> &&
              !std::is_copy_constructible_v<TriangleTree>);
static_assert(std::is_trivially_copyable_v<PointNode> && std::is_trivially_copyable_v<BoxNode>);

template <class T, class = void>
constexpr bool isIndexable = false;
template <class T>
constexpr bool isIndexable<T, std::void_t<decltype(std::declval<T&>()[0])>> = true;

// No view of host memory, no reading an owner on the host, and no writing through a const view.
static_assert(!std::is_constructible_v<Span<int>, int*, std::size_t>);
static_assert(!std::is_constructible_v<Span<int>, std::vector<int>&>);
static_assert(isIndexable<Span<int>> && !isIndexable<Buffer<int>>);
static_assert(std::is_convertible_v<Span<int>, Span<const int>> &&
              !std::is_constructible_v<Span<int>, Span<const int>>);

// Views can be a kernel's parameters, and owners cannot.
static_assert(std::is_trivially_copyable_v<PointTreeView> &&
              std::is_trivially_copyable_v<TriangleTreeView> &&
              std::is_trivially_copyable_v<SolidsView> &&
              std::is_trivially_copyable_v<NeighborSearch>);
static_assert(!std::is_trivially_copyable_v<Buffer<int>>);

constexpr std::size_t gibibyte = std::size_t{1} << 30;

/// Writes i + 1 at gibibyte i, and touches nothing between.
void markGibibytes(Buffer<std::uint8_t>& buffer) {
  const Span<std::uint8_t> bytes = buffer.span();
  forEach(buffer.device(), divideUp(bytes.size(), gibibyte),
          [=] OCTANT_HD(std::size_t i) { bytes[i * gibibyte] = static_cast<std::uint8_t>(i + 1); });
}

/// Each step makes the next row of Pascal's triangle, so a cell read too late shows.
std::vector<std::uint64_t> binomials(Device& device, Index row) {
  std::vector<std::uint64_t> start(row + 1, 0);
  start[0] = 1;
  Buffer<std::uint64_t> current = upload(device, sourceOf(start));
  Buffer<std::uint64_t> next(device, current.size());
  for (Index step = 0; step < row; ++step) {
    const Span<const std::uint64_t> from = current.view();
    const Span<std::uint64_t> to = next.span();
    forEach(device, to.size(),
            [=] OCTANT_HD(Index i) { to[i] = from[i] + (i > 0 ? from[i - 1] : 0); });
    current.swap(next);
  }
  return download(current);
}

struct Spectrum {
  static constexpr std::size_t bands = 256;

  std::array<double, bands> weights;
  std::array<std::int16_t, 3> materials;
  Span<double> sums;

  OCTANT_INLINE void operator()(std::size_t band) const {
    sums[band] = weights[band] + materials[band % 3];
  }
};

void expectSpectrumArrives(Device& device, std::int16_t mark) {
  Buffer<double> sums(device, Spectrum::bands);
  Spectrum spectrum{{}, {mark, 1000, -1000}, sums.span()};
  std::iota(spectrum.weights.begin(), spectrum.weights.end(), mark + 0.5);
  forEach(device, Spectrum::bands, spectrum);

  std::vector<double> expected(Spectrum::bands);
  for (std::size_t band = 0; band < Spectrum::bands; ++band) {
    expected[band] = spectrum.weights[band] + spectrum.materials[band % 3];
  }
  EXPECT_TRUE(identical(download(sums), expected)) << mark;
}

class DeviceMemory : public NeighborFixture {};
OCTANT_INSTANTIATE(DeviceMemory, asGiven);

TEST_P(DeviceMemory, BufferReachesPast4GiB) {
  if (device().capacity() < 6 * gibibyte) {
    GTEST_SKIP() << "The device is too small.";
  }
  Buffer<std::uint8_t> buffer(deviceForLargeData(), 4 * gibibyte + 1);
  markGibibytes(buffer);
  for (std::size_t i = 0; i <= 4; ++i) {
    EXPECT_EQ(downloadOne(buffer, i * gibibyte), i + 1);
  }
}

TEST_P(DeviceMemory, MovedBufferIsFreedOnce) {
  const std::size_t before = device().bytesInUse();
  auto kept = Buffer<int>::filled(device(), 10, 0);
  {
    auto source = Buffer<int>::filled(device(), 3, 0xff);
    Buffer<int> carrier(std::move(source));
    kept = std::move(carrier);
  }
  EXPECT_EQ(device().bytesInUse() - before, kept.bytes());
  EXPECT_EQ(download(kept), std::vector<int>(3, -1));
}

TEST_P(DeviceMemory, TreeOwnsAllThatItNeeds) {
  const std::size_t before = device().bytesInUse();
  PointTree built = treeOf(uniformCloud(500));
  const PointTree moved(std::move(built));
  EXPECT_EQ(device().bytesInUse() - before, moved.bytes());
  EXPECT_TRUE(agreeWithBruteForce(answer(moved, nearest(4)), uniformCloud(500), nearest(4)));
}

TEST_P(DeviceMemory, HostArrayIsReadInPlaceOnlyByTheCpu) {
  const std::vector<int> values{1, 2, 3};
  const Resident<int> resident(device(), sourceOf(values));
  EXPECT_EQ(resident.view().data() == values.data(), device().backend() == Backend::Cpu);
}

TEST_P(DeviceMemory, PairsAreCountedPast32BitsAndRefusedBeforeTheyAreStored) {
  const std::size_t size = 100'000;
  const PointTree tree = treeOf(Points(size, {1, 2, 3}));
  std::size_t counted = 0;
  const auto refuse = [&](std::size_t pairs) {
    counted = pairs;
    throw std::length_error("too many pairs");
  };
  EXPECT_THROW(neighborGraph(tree, within(1).search, refuse), std::length_error);
  EXPECT_EQ(counted, size * (size - 1) / 2);
  EXPECT_LT(device().peakBytes(), 1000 * size);
}

TEST_P(DeviceMemory, HostSwapsBuffersBetweenLaunches) {
  EXPECT_EQ(binomials(device(), 4), (std::vector<std::uint64_t>{1, 4, 6, 4, 1}));
  EXPECT_EQ(binomials(device(), 64)[32], 1'832'624'140'942'590'534U);
}

TEST_P(DeviceMemory, ParametersWithArraysArriveAndAreNotShared) {
  const auto launchMany = [this](std::int16_t first) {
    for (std::int16_t mark = first; mark < first + 20; ++mark) {
      expectSpectrumArrives(device(), mark);
    }
  };
  std::thread other(launchMany, 100);
  launchMany(1);
  other.join();
}

TEST_P(DeviceMemory, FailedAllocationThrowsAndTheDeviceStillWorks) {
  EXPECT_THROW(Buffer<char>(device(), std::size_t{1} << 50), OutOfMemory);
  EXPECT_THROW(Buffer<double>(device(), std::size_t{1} << 61), OutOfMemory);
  EXPECT_EQ(binomials(device(), 2), (std::vector<std::uint64_t>{1, 2, 1}));
}

TEST(CudaProbe, MissingGpuIsAnErrorThatSaysWhy) {
  for (const int index : {-1, 9999}) {
    try {
      cudaDevice(index);
      ADD_FAILURE() << "GPU " << index << " started.";
    } catch (const CudaUnavailable& error) {
      EXPECT_STRNE(error.what(), "");
    }
    EXPECT_FALSE(cudaStarted(index));
  }
}

} // namespace
} // namespace octant::test
