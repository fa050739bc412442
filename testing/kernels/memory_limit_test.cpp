// Limits on memory: a lease's, the host's, and the sizes that a tree can number.
#include <fstream>
#include <future>

#include "execution/batches.h"
#include "execution/host_memory.h"
#include "execution/lease.h"
#include "mesh_fixture.h"
#include "points/point_tree.h"

namespace octant::test {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

Terms heldTo(std::size_t bytes, std::function<bool()> makeRoom = {}) {
  return {bytes, Terms::unlimited, std::move(makeRoom), 0};
}

class MemoryLimit : public Fixture {
protected:
  Device& device() const { return deviceForLargeData(); }
  Buffer<char> mebibytes(std::size_t count) const { return {device(), count * mebibyte}; }
};
OCTANT_INSTANTIATE(MemoryLimit, asGiven);

TEST_P(MemoryLimit, CountsWhatOthersHoldButBindsOnlyItsThread) {
  const Buffer<char> held = mebibytes(100);
  const Lease lease(device(), heldTo(256 * mebibyte));
  EXPECT_THROW(mebibytes(157), OutOfMemory);
  EXPECT_NO_THROW(std::async(std::launch::async, [this] { mebibytes(157); }).get());
  EXPECT_NO_THROW(mebibytes(90));
  EXPECT_EQ(lease.peakBytes(), 90 * mebibyte);
}

TEST_P(MemoryLimit, MakesOnlyTheRoomThatItNeeds) {
  device().trim();
  std::vector<Buffer<char>> cached(4);
  std::generate(cached.begin(), cached.end(), [this] { return mebibytes(64); });
  const auto evict = [&] {
    const bool hasAny = !cached.empty();
    cached.resize(hasAny ? cached.size() - 1 : 0);
    return hasAny;
  };
  const Lease lease(device(), heldTo(256 * mebibyte, evict));
  EXPECT_THROW(mebibytes(257), OutOfMemory);
  EXPECT_EQ(cached.size(), 4U);
  const Buffer<char> added = mebibytes(96);
  EXPECT_EQ(cached.size(), 2U);
  EXPECT_THROW(mebibytes(200), OutOfMemory);
  EXPECT_EQ(cached.size(), 0U);
}

TEST_P(MemoryLimit, WhatIsKeptForReuseCountsAndIsGivenBack) {
  mebibytes(1024);
  {
    const Lease lease(device(), heldTo(256 * mebibyte));
    for (const std::size_t size : {1, 100, 30, 150, 7, 200}) {
      const Buffer<char> small = mebibytes(3);
      const Buffer<char> large = mebibytes(size);
      EXPECT_LE(device().bytesHeld(), 256 * mebibyte) << size;
      EXPECT_GE(device().bytesHeld(), large.bytes()) << size;
    }
  }
  device().trim();
  EXPECT_EQ(device().bytesHeld(), 0U);
}

TEST_P(MemoryLimit, TellsWhichBatchWasTooLarge) {
  const TriangleTree tree = treeOf(device(), cube());
  const Points points = uniformCloud(20'000);
  const Lease lease(device(), {mebibyte / 4, 10'000, {}, 0});
  EXPECT_THROW(measure(tree, {}, sourceOf(points)), OutOfMemory);
  EXPECT_EQ(lease.unfinishedBatch(), 10'000U);
  measure(tree, {}, sourceOf(points.data(), 100));
  EXPECT_EQ(lease.unfinishedBatch(), 0U);
}

// On a GPU other chunks are in flight when the exception frees their buffer. If any were still
// copied after that, they would land in the next buffer or in the staging area.
TEST_P(MemoryLimit, TransferThatFailsMidwayHasEndedWhenItsBufferIsFreed) {
  constexpr std::size_t batch = 40 * mebibyte;
  const auto failAt = [](std::size_t place) {
    return [place](std::size_t first, std::size_t count, const char* /*chunk*/) {
      if (first <= place && place < first + count) {
        throw std::range_error("midway");
      }
    };
  };
  constexpr std::size_t never = 3 * batch;
  for (const auto& [inRead, inWrite] : {std::pair(3 * batch / 2, never), {never, batch / 8}}) {
    {
      const Source<char> source{2 * batch, failAt(inRead)};
      const Sink<char> sink = failAt(inWrite);
      Batches batches(device(), source.size, batch);
      batches.input(source);
      batches.output(sink);
      EXPECT_THROW(batches.run({}, [](const Batch& /*batch*/) {}), std::range_error);
    }
    const auto reused = Buffer<std::int64_t>::filled(device(), 4 * batch / 8, 0xff);
    std::atomic<std::size_t> intact = 0;
    download(reused, countMatches<std::int64_t>(intact, [](std::size_t) { return -1; }));
    EXPECT_EQ(intact, reused.size());
  }
}

TEST_P(MemoryLimit, InputPastASizeLimitIsRefusedBeforeAnyOperation) {
  const Lease lease(device());
  const auto vertices = [](std::size_t size) { return Source<Vec3d>{size, {}}; };
  const auto triangles = [](std::size_t size) { return Source<Triangle>{size, {}}; };
  EXPECT_THROW(PointTree(device(), vertices(PointTree::maxPoints + 1)), Error);
  EXPECT_THROW(TriangleTree(device(), vertices(TriangleTree::maxVertices + 1), triangles(1)),
               Error);
  EXPECT_THROW(TriangleTree(device(), vertices(3), triangles(TriangleTree::maxTriangles + 1)),
               Error);
  EXPECT_EQ(lease.operationCount(), 0U);
}

/// A folder that stands in for the root of a machine with 1,000 KiB, of which 800 are available.
class HostLimit : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_NE(mkdtemp(root_.data()), nullptr);
    write("proc/meminfo", "MemTotal: 1000 kB\nMemFree: 10 kB\nMemAvailable: 800 kB\n");
  }
  void TearDown() override { std::filesystem::remove_all(root_); }

  void write(const std::string& name, const std::string& text) const {
    const std::filesystem::path path = root_ + "/" + name;
    create_directories(path.parent_path());
    std::ofstream(path) << text;
  }

  void expectMemory(std::size_t total, std::size_t available) const {
    EXPECT_EQ(measureHostMemory(root_).total, total);
    EXPECT_EQ(measureHostMemory(root_).available, available);
  }

  HostMemoryGauge gaugeThatKeeps(std::chrono::hours time) const {
    return HostMemoryGauge(time, root_);
  }

private:
  std::string root_ = testing::TempDir() + "octant-XXXXXX";
};

TEST_F(HostLimit, IsTheMachinesWithoutAGroupLimit) {
  expectMemory(1'024'000, 819'200);
  write("proc/self/cgroup", "0::/\n");
  write("sys/fs/cgroup/memory.max", "max\n");
  expectMemory(1'024'000, 819'200);
}

TEST_F(HostLimit, IsTheTightestOfTheGroupsAbove) {
  write("proc/self/cgroup", "0::/job/step/task\n");
  write("sys/fs/cgroup/job/memory.max", "5000\n");
  write("sys/fs/cgroup/job/memory.current", "3000\n");
  write("sys/fs/cgroup/job/memory.stat", "anon 2000\ninactive_file 600\nactive_file 400\n");
  expectMemory(5000, 3000);
  write("sys/fs/cgroup/job/step/memory.max", "4000\n");
  write("sys/fs/cgroup/job/step/memory.current", "100\n");
  expectMemory(4000, 3000);
}

TEST_F(HostLimit, IsMeasuredAgainWhenOldOrWhenRequestsAddUp) {
  HostMemoryGauge lasting = gaugeThatKeeps(std::chrono::hours(1));
  HostMemoryGauge fleeting = gaugeThatKeeps(std::chrono::hours(0));
  EXPECT_EQ(lasting.availableFor(20'000), 819'200U);
  EXPECT_EQ(fleeting.availableFor(1), 819'200U);
  write("proc/meminfo", "MemTotal: 1000 kB\nMemAvailable: 100 kB\n");
  EXPECT_EQ(lasting.availableFor(20'000), 819'200U);
  EXPECT_EQ(lasting.availableFor(20'000), 102'400U);
  EXPECT_EQ(fleeting.availableFor(1), 102'400U);
}

TEST_F(HostLimit, IsAContainersUnderTheFirstVersionOfGroups) {
  write("proc/self/cgroup", "5:cpu:/\n4:memory:/docker/1f\n0::/\n");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n");
  write("sys/fs/cgroup/memory/memory.usage_in_bytes", "4500\n");
  write("sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 500\n");
  expectMemory(5000, 1000);
}

} // namespace
} // namespace octant::test
