// Inputs past what 32 bits can number or address. OCTANT_HUGE_SCALE=1 runs them at full size, which
// takes a GPU of 80 GB. Otherwise the same code runs on a ten-thousandth of that.
//
// No input or result is ever whole on the host. Brute force is one parallel pass over all the
// items, which keeps for the oracles those that a plain bound cannot rule out.
#include <tbb/concurrent_map.h>
#include <tbb/concurrent_vector.h>
#include <tbb/parallel_for.h>

#include "mesh/distance_field.h"
#include "particle_fixture.h"
#include "points/nearest_point.h"
#include "ray_fixture.h"
#include "support/random.h"

namespace octant::test {
namespace {

double hugeScale() {
  const char* scale = std::getenv("OCTANT_HUGE_SCALE");
  return scale != nullptr ? std::stod(scale) : 1e-4;
}

bool isFullSize() { return hugeScale() >= 1; }

std::size_t scaledCount(double count) { return static_cast<std::size_t>(count * hugeScale()); }

template <class T, class At>
Source<T> generated(std::size_t size, At at) {
  return {size, [at](std::size_t first, std::size_t count, T* chunk) {
            for (std::size_t i = 0; i < count; ++i) {
              chunk[i] = at(first + i);
            }
          }};
}

constexpr std::size_t sampleCount = 32;

/// Evenly spread, from the first to the last.
std::size_t sampledId(std::size_t sample, std::size_t size) {
  return sample * (size - 1) / (sampleCount - 1);
}

/// Keeps the rows of the sampled ids, of `size` rows in all.
template <class T>
Sink<T> sampleInto(std::vector<T>& rows, std::size_t size, std::size_t width = 1) {
  const Sink<T> keep = collectInto(rows, sampleCount * width);
  return [=](std::size_t first, std::size_t count, const T* chunk) {
    for (std::size_t i = 0; i < sampleCount * width; ++i) {
      const std::size_t place = sampledId(i / width, size) * width + i % width;
      if (place >= first && place < first + count) {
        keep(i, 1, chunk + (place - first));
      }
    }
  };
}

/// By sample, in ascending order, the ids below `size` for which `isNear(sample, positionOf(id))`.
template <class PositionOf, class IsNear>
std::vector<std::vector<Index>> findCandidates(std::size_t size, PositionOf positionOf,
                                               IsNear isNear) {
  std::vector<tbb::concurrent_vector<Index>> found(sampleCount);
  tbb::parallel_for(std::size_t{0}, size, [&](std::size_t id) {
    const Vec3d position = positionOf(id);
    for (std::size_t sample = 0; sample < sampleCount; ++sample) {
      if (isNear(sample, position)) {
        found[sample].push_back(static_cast<Index>(id));
      }
    }
  });
  std::vector<std::vector<Index>> candidates;
  for (auto& ids : found) {
    std::sort(ids.begin(), ids.end());
    candidates.emplace_back(ids.begin(), ids.end());
  }
  return candidates;
}

std::int32_t rankAmong(const std::vector<Index>& ids, std::size_t id) {
  return static_cast<std::int32_t>(std::find(ids.begin(), ids.end(), id) - ids.begin());
}

/// A torus about the z axis, whose centre line has radius 1.
class Ring {
public:
  static constexpr double tubeRadius = 0.5;

  explicit Ring(std::size_t fewestTriangles)
      : steps_(static_cast<Index>(std::sqrt(static_cast<double>(fewestTriangles) / 2)) + 1) {
    for (Index step = 0; step < steps_; ++step) {
      circle_.push_back({std::cos(2 * pi * step / steps_), std::sin(2 * pi * step / steps_), 0});
    }
  }

  std::size_t vertexCount() const { return std::size_t{steps_} * steps_; }
  std::size_t triangleCount() const { return 2 * vertexCount(); }
  /// At least as long as any edge.
  double edgeBound() const { return 2 * pi / steps_ * (1 + 2 * tubeRadius); }

  Vec3d vertex(std::size_t id) const {
    const Vec3d onTube = circle_[id % steps_] * tubeRadius;
    return circle_[id / steps_] * (1 + onTube.x) + Vec3d{0, 0, onTube.y};
  }

  Triangle triangle(std::size_t id) const {
    const auto corner = [&](Index along, Index around) {
      const auto cell = static_cast<Index>(id / 2);
      return (cell / steps_ + along) % steps_ * steps_ + (cell + around) % steps_;
    };
    return id % 2 == 0 ? Triangle{corner(0, 0), corner(1, 0), corner(1, 1)}
                       : Triangle{corner(0, 0), corner(1, 1), corner(0, 1)};
  }

  Mesh part(const std::vector<Index>& ids) const {
    Mesh mesh;
    for (const Index id : ids) {
      mesh.add(vertex(triangle(id).x), vertex(triangle(id).y), vertex(triangle(id).z));
    }
    return mesh;
  }

  /// By sample, the triangles whose first corner `isNear`.
  template <class IsNear>
  auto candidates(IsNear isNear) const {
    const auto cornerOf = [this](std::size_t id) { return vertex(triangle(id).x); };
    return findCandidates(triangleCount(), cornerOf, isNear);
  }

  /// Within a few edges of the surface, on either side.
  Vec3d probe(std::size_t id) const {
    Random random(1, id);
    const Vec3d foot = vertex(random.below(vertexCount()));
    return foot + random.gaussianVector() * edgeBound();
  }

  static double distanceToSmooth(Vec3d point) {
    return std::hypot(std::hypot(point.x, point.y) - 1, point.z) - tubeRadius;
  }

private:
  Index steps_;
  Points circle_;
};

void expectDistances(const Ring& ring, const TriangleTree& tree, const Solids& solids) {
  const std::size_t size = scaledCount(10e6);
  const auto probeAt = [&](std::size_t id) { return ring.probe(id); };
  std::vector<double> distances;
  std::vector<std::int32_t> triangles;
  Points feet;
  surfaceDistance(
      tree, {Sign::Inside, &solids}, generated<Vec3d>(size, probeAt),
      {sampleInto(distances, size), sampleInto(feet, size), sampleInto(triangles, size)});

  const Points probes =
      generatePoints(sampleCount, [&](std::size_t i) { return probeAt(sampledId(i, size)); });
  const auto candidates = ring.candidates([&](std::size_t i, Vec3d corner) {
    return squaredLength(corner - probes[i]) <= squared(std::fabs(distances[i]) + ring.edgeBound());
  });
  // No triangle is farther from the smooth surface than an edge's chord is from the tube.
  const double sag = squared(ring.edgeBound()) / (2 * Ring::tubeRadius);
  EXPECT_TRUE(allRight(sampleCount, [&](std::size_t i) {
    const DistanceAnswer answer{distances[i], rankAmong(candidates[i], triangles[i]), feet[i]};
    return distanceFault(ring.part(candidates[i]), probes[i], answer) +
           mismatch("signed distance", distances[i], Ring::distanceToSmooth(probes[i]), sag);
  }));
}

void expectHitsAndPaths(const Ring& ring, const TriangleTree& tree, const Solids& solids) {
  const std::size_t size = scaledCount(10e6);
  const auto originAt = [](std::size_t id) { return Random(2, id).direction() * 2.0; };
  const auto directionAt = [&](std::size_t id) {
    return normalized(ring.probe(id) - originAt(id));
  };
  const Rays<PointSource> rays{generated<Vec3d>(size, originAt),
                               generated<Vec3d>(size, directionAt)};
  std::vector<double> distances;
  std::vector<std::int32_t> triangles;
  std::vector<double> lengths;
  castRays(tree, solids, rays,
           {sampleInto(distances, size), {}, {}, sampleInto(triangles, size), {}});
  measurePaths(tree, solids, {}, rays, {sampleInto(lengths, size), {}, {}, {}});

  const Points origins =
      generatePoints(sampleCount, [&](std::size_t i) { return originAt(sampledId(i, size)); });
  const Points directions =
      generatePoints(sampleCount, [&](std::size_t i) { return directionAt(sampledId(i, size)); });
  const double squaredReach = squared(ring.edgeBound());
  const auto candidates = ring.candidates([&](std::size_t i, Vec3d corner) {
    return squaredLength(cross(corner - origins[i], directions[i])) <= squaredReach;
  });
  constexpr double tolerance = 1e-12 * 4;
  EXPECT_TRUE(allRight(sampleCount, [&](std::size_t i) {
    const Crossings crossings = crossingsOf(ring.part(candidates[i]), {origins[i], directions[i]});
    double length = 0;
    for (const Crossing& crossing : crossings) {
      length += greater(crossing.distance, 0.) * (crossing.leaves ? 1 : -1);
    }
    const Crossing* first = firstOf(crossings);
    return mismatch("length", lengths[i], length, tolerance) +
           mismatch("hit", distances[i], first != nullptr ? first->distance : notANumber,
                    tolerance) +
           mismatch("triangle", triangles[i],
                    first != nullptr ? candidates[i][first->triangle] : -1., 0);
  }));
}

class Huge : public Fixture {};
OCTANT_INSTANTIATE(Huge, asGiven);

TEST_P(Huge, HundredMillionTriangles) {
  const Ring ring(scaledCount(100e6));
  const TriangleTree tree(
      deviceForLargeData(),
      generated<Vec3d>(ring.vertexCount(), [&](std::size_t id) { return ring.vertex(id); }),
      generated<Triangle>(ring.triangleCount(), [&](std::size_t id) { return ring.triangle(id); }));
  ASSERT_EQ(tree.size(), ring.triangleCount());
  EXPECT_TRUE(tree.bytes() >> 32 != 0 || !isFullSize());
  const Solids solids = findSolids(tree);
  ASSERT_EQ(solids.solidCount, 1U);
  ASSERT_EQ(solids.shells.size(), 1U);
  expectDistances(ring, tree, solids);
  expectHitsAndPaths(ring, tree, solids);
}

TEST_P(Huge, HalfABillionPoints) {
  const std::size_t size = scaledCount(500e6);
  const auto pointAt = [](std::size_t id) { return Random(3, id).inBox({0, 0, 0}, {1, 1, 1}); };
  const auto radiusAround = [&](double count) {
    return std::cbrt(count / static_cast<double>(size) / (4 * pi / 3));
  };
  const PointTree tree(deviceForLargeData(), generated<Vec3d>(size, pointAt));
  ASSERT_EQ(tree.size(), size);

  // So many that the rows of ids have over 2^32 entries.
  constexpr std::size_t count = 9;
  std::vector<std::int32_t> rows;
  NeighborResults<Sink> rowSinks;
  rowSinks.ids = sampleInto(rows, size, count);
  findNeighbors(tree, nearest(count).search, rowSinks);

  const NeighborQuestion ball = within(radiusAround(20));
  std::vector<std::int32_t> counts;
  NeighborResults<Sink> countSinks;
  countSinks.count = sampleInto(counts, size);
  findNeighbors(tree, ball.search, countSinks);

  const std::size_t queryCount = scaledCount(10e6);
  const Vec3d shift = Vec3d{1, 0, 0} * radiusAround(2);
  const Points centers =
      generatePoints(sampleCount, [&](std::size_t i) { return pointAt(sampledId(i, size)); });
  const auto queryAt = [&](std::size_t id) {
    return (id < sampleCount ? centers[id] : pointAt(id)) + shift;
  };
  std::vector<std::int32_t> nearestIds;
  nearestPoints(tree, infinity, generated<Vec3d>(queryCount, queryAt),
                {{}, collectInto(nearestIds, queryCount), {}});

  const double squaredReach = squared(radiusAround(400));
  const auto candidates = findCandidates(size, pointAt, [&](std::size_t i, Vec3d point) {
    return squaredLength(point - centers[i]) <= squaredReach;
  });
  for (std::size_t i = 0; i < sampleCount; ++i) {
    const std::vector<Index>& ids = candidates[i];
    ASSERT_GT(ids.size(), count);
    Points near = generatePoints(ids.size(), [&](std::size_t rank) { return pointAt(ids[rank]); });
    const std::size_t own = rankAmong(ids, sampledId(i, size));
    const std::vector<Index> nearestRanks = neighborsOf(near, nearest(count), own);
    for (std::size_t rank = 0; rank < count; ++rank) {
      EXPECT_EQ(rows[i * count + rank], ids[nearestRanks[rank]]) << i;
    }
    EXPECT_EQ(counts[i], neighborsOf(near, ball, own).size()) << i;
    near.push_back(queryAt(i));
    EXPECT_EQ(nearestIds[i], ids[neighborsOf(near, nearest(1), ids.size())[0]]) << i;
  }
}

/// The pairs of a cubic lattice with unit steps that are within `radius` of each other.
std::size_t latticePairs(std::int64_t side, double radius) {
  const auto reach = static_cast<std::int64_t>(radius);
  std::int64_t ordered = -side * side * side;
  for (std::int64_t x = -reach; x <= reach; ++x) {
    for (std::int64_t y = -reach; y <= reach; ++y) {
      for (std::int64_t z = -reach; z <= reach; ++z) {
        if (static_cast<double>(x * x + y * y + z * z) <= squared(radius)) {
          ordered += (side - std::abs(x)) * (side - std::abs(y)) * (side - std::abs(z));
        }
      }
    }
  }
  return static_cast<std::size_t>(ordered / 2);
}

TEST_P(Huge, GraphOfOverTwoBillionPairs) {
  constexpr double radius = 3.5;
  const auto side = static_cast<Index>(std::cbrt(scaledCount(27.1e6)));
  const auto pointAt = [side](Index id) {
    return convert<double>(Vec3<Index>{id % side, id / side % side, id / side / side});
  };
  const std::size_t size = std::size_t{side} * side * side;
  const PointTree tree(deviceForLargeData(), generated<Vec3d>(size, pointAt));
  const std::size_t expected = latticePairs(side, radius);
  ASSERT_TRUE(expected >> 31 != 0 || !isFullSize());

  const auto discard = [](std::size_t, std::size_t, const void*) {};
  EXPECT_EQ(findContacts(tree, spheres(radius / 2).search,
                         ContactResults<Sink>{discard, discard, discard})
                .contactCount(),
            expected);

  // So many pairs, all in range and strictly ascending, can only be the right ones.
  const Buffer<NeighborPair> pairs = neighborGraph(tree, within(radius).search, {});
  ASSERT_EQ(pairs.size(), expected);
  const auto keyOf = [](NeighborPair pair) { return std::uint64_t{pair.low} << 32 | pair.high; };
  std::atomic<std::size_t> right = 0;
  tbb::concurrent_map<std::size_t, std::pair<std::uint64_t, std::uint64_t>> chunkEnds;
  download<NeighborPair>(
      pairs, [&](std::size_t first, std::size_t count, const NeighborPair* chunk) {
        std::size_t found = 0;
        for (std::size_t i = 0; i < count; ++i) {
          const auto [low, high] = chunk[i];
          const bool ascends = i == 0 || keyOf(chunk[i - 1]) < keyOf(chunk[i]);
          const bool isPair = low < high && high < size &&
                              squaredLength(pointAt(high) - pointAt(low)) <= squared(radius);
          found += ascends && isPair ? 1 : 0;
        }
        right += found;
        chunkEnds.emplace(first, std::pair(keyOf(chunk[0]), keyOf(chunk[count - 1])));
      });
  EXPECT_EQ(right, expected);
  const auto overlap = [](const auto& a, const auto& b) {
    return a.second.second >= b.second.first;
  };
  EXPECT_TRUE(std::adjacent_find(chunkEnds.begin(), chunkEnds.end(), overlap) == chunkEnds.end());
}

TEST_P(Huge, OverFourBillionQueries) {
  // The distance to this is the height, and exactly so for whole numbers.
  Mesh floor;
  floor.add({-4096, -4096, 0}, {12288, -4096, 0}, {-4096, 12288, 0});
  const TriangleTree tree = treeOf(deviceForLargeData(), floor);
  const auto side = static_cast<Index>(std::cbrt(scaledCount(4.4e9)));
  const Grid grid{{0, 0, 0}, {1, 1, 1}, {side, side, side}};
  ASSERT_TRUE(grid.pointCount() >> 32 != 0 || !isFullSize());
  const std::size_t layer = std::size_t{side} * side;
  const auto heightAt = [layer](std::size_t id) {
    const std::size_t height = id / layer;
    return static_cast<double>(height);
  };

  std::atomic<std::size_t> right = 0;
  distanceField(tree, {}, grid, false, {countMatches<double>(right, heightAt), {}});
  EXPECT_EQ(right.exchange(0), grid.pointCount());

  const auto pointAt = [&](std::size_t id) {
    return convert<float>(
        Vec3d{static_cast<double>(id & 2047), static_cast<double>(id >> 11 & 2047), heightAt(id)});
  };
  surfaceDistance(tree, {}, generated<Vec3f>(grid.pointCount(), pointAt),
                  {countMatches<double>(right, heightAt), {}, {}});
  EXPECT_EQ(right, grid.pointCount());
}

} // namespace
} // namespace octant::test
