#include "smoothing/smooth.h"

#include <set>

#include "fixture.h"
#include "geometry/principal_axes.h"
#include "support/random.h"
#include "support/shapes.h"

namespace octant::test {
namespace {

using Values = std::vector<double>;

Points shaken(Points points, double deviation) {
  Random random(1);
  for (Vec3d& point : points) {
    point = point + random.gaussianVector() * deviation;
  }
  return points;
}

Values noise(std::size_t count, std::uint64_t seed = 1) {
  Random random(seed);
  Values values(count);
  std::generate(values.begin(), values.end(), [&] { return random.uniform(); });
  return values;
}

/// One step over a welded mesh.
template <class T>
std::vector<T> relaxed(const Mesh& mesh, const std::vector<T>& values, double part) {
  std::vector<std::set<Index>> rings(values.size());
  for (const Vec3<Index> corners : mesh.triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      rings[corners[corner]].insert({corners[(corner + 1) % 3], corners[(corner + 2) % 3]});
    }
  }
  std::vector<T> result = values;
  for (std::size_t id = 0; id < values.size(); ++id) {
    for (const Index other : rings[id]) {
      result[id] = result[id] + (values[other] - values[id]) * (part / rings[id].size());
    }
  }
  return result;
}

/// The nearest of a point, by brute force.
struct Ring {
  std::vector<std::size_t> ids;
  /// They add up to 1.
  Values weights;
  double radius;

  Ring(const Points& points, std::size_t id, std::size_t count) {
    std::vector<std::pair<double, std::size_t>> others;
    for (std::size_t other = 0; other < points.size(); ++other) {
      if (other != id) {
        others.emplace_back(squaredLength(points[other] - points[id]), other);
      }
    }
    count = std::min(count, others.size());
    std::partial_sort(others.begin(), others.begin() + count, others.end());
    others.resize(count);
    const double last = others.back().first;
    radius = std::sqrt(last);
    double total = 0;
    for (const auto& [squaredDistance, other] : others) {
      ids.push_back(other);
      weights.push_back(1 + 1. / 1024 - (last > 0 ? squaredDistance / last : 0));
      total += weights.back();
    }
    for (double& weight : weights) {
      weight /= total;
    }
  }

  template <class T>
  T stepToMean(const std::vector<T>& values, const T& own) const {
    T step{};
    for (std::size_t i = 0; i < ids.size(); ++i) {
      step = step + (values[ids[i]] - own) * weights[i];
    }
    return step;
  }
};

std::vector<Ring> ringsOf(const Points& points, int count) {
  std::vector<Ring> rings;
  rings.reserve(points.size());
  for (std::size_t id = 0; id < points.size(); ++id) {
    rings.emplace_back(points, id, count);
  }
  return rings;
}

/// One step of diffusion over a point set.
Values relaxed(const std::vector<Ring>& rings, const Values& values) {
  Values result = values;
  for (std::size_t id = 0; id < values.size(); ++id) {
    result[id] += rings[id].stepToMean(values, values[id]) / 2;
  }
  return result;
}

/// One step that moves the points of a set, by way of their neighbours' principal axes.
Points relaxed(const std::vector<Ring>& rings, const Points& points, double part) {
  Points result = points;
  for (std::size_t id = 0; id < points.size(); ++id) {
    const Ring& ring = rings[id];
    Spread spread;
    for (std::size_t i = 0; i < ring.ids.size(); ++i) {
      spread.add(points[ring.ids[i]] - points[id], ring.weights[i]);
    }
    const auto [axes, variances] = spread.covariance().principalAxes();
    const double floor = 0.05 * (variances.x + variances.y + variances.z);
    const Vec3d toMean = ring.stepToMean(points, points[id]);
    Vec3d step{0, 0, 0};
    double total = 0;
    for (const auto& [axis, variance] :
         {std::pair(axes.u, variances.x), {axes.v, variances.y}, {axes.w, variances.z}}) {
      const double share = 1 / squared(variance + floor);
      step = step + axis * (dot(axis, toMean) * share);
      total += share;
    }
    result[id] = result[id] + step * (part / total);
  }
  return result;
}

class Smooth : public Fixture {
protected:
  /// `path` lists the points of a line beside the triangles.
  MeshGraph graphOf(const Mesh& mesh, const GraphRules& rules,
                    const std::vector<Index>& path = {}) const {
    std::vector<Index> starts{0};
    std::vector<Index> corners;
    for (const Vec3<Index> triangle : mesh.triangles) {
      corners.insert(corners.end(), {triangle.x, triangle.y, triangle.z});
      starts.push_back(corners.size());
    }
    for (std::size_t end = 1; end < path.size(); ++end) {
      corners.insert(corners.end(), {path[end - 1], path[end]});
      starts.push_back(corners.size());
    }
    return {
        device(), sourceOf(placed(mesh.vertices)), {sourceOf(starts), sourceOf(corners)}, rules};
  }

  /// Placed, as are the other results.
  Points smoothed(const Mesh& mesh, int iterations, const GraphRules& rules = {},
                  const std::vector<Index>& path = {}) const {
    Points points;
    smoothPoints(graphOf(mesh, rules, path), iterations, collectInto(points, mesh.vertices.size()));
    return points;
  }

  Points smoothed(const Points& cloud, int iterations) const {
    Points points;
    smoothPoints(PointTree(device(), sourceOf(placed(cloud))), 16, iterations,
                 collectInto(points, cloud.size()));
    return points;
  }

  /// One step.
  Values diffused(const Points& points, int count, const Values& values) const {
    Values result;
    diffuse(PointTree(device(), sourceOf(points)), count, 1,
            {{sourceOf(values), collectInto(result, values.size())}});
    return result;
  }

  static testing::AssertionResult areWithin(const Points& given, const Points& expected,
                                            double tolerance) {
    return allRight(given.size(), [&](std::size_t id) {
      return mismatch("gap", length(given[id] - expected[id]), 0, tolerance);
    });
  }

  static double radiusOf(Vec3d point) { return length(point - placed({0, 0, 0})) / scaled(1); }

  /// The root mean square of the distances from the unit sphere.
  static double roughnessOf(const Points& points) {
    double sum = 0;
    for (const Vec3d point : points) {
      sum += squared(radiusOf(point) - 1);
    }
    return std::sqrt(sum / points.size());
  }
};

TEST_P(Smooth, AMeshTakesTaubinsSteps) {
  // The centres of the caps have rows that a whole group shares.
  Mesh mesh = welded(cylinder(2, 70, 14, 7));
  mesh.vertices = shaken(mesh.vertices, 0.01);
  Points expected = placed(mesh.vertices);
  for (int iteration = 0; iteration < 3; ++iteration) {
    expected = relaxed(mesh, relaxed(mesh, expected, 0.5), -0.5);
  }
  EXPECT_TRUE(areWithin(smoothed(mesh, 3), expected, 10 * toleranceFor(2)));
}

TEST_P(Smooth, ASoupMovesAsItsWeldedMesh) {
  Mesh mesh = welded(sphere({0, 0, 0}, 1, 6));
  mesh.vertices = shaken(mesh.vertices, 0.01);
  const Mesh expected = soup({smoothed(mesh, 5), mesh.triangles, {}});
  EXPECT_TRUE(areWithin(smoothed(soup(mesh), 5), expected.vertices, 10 * toleranceFor(1)));
}

TEST_P(Smooth, NoBallShrinksOrGrows) {
  for (const Index steps : {1, 2, 8}) {
    const Points points = smoothed(sphere({0, 0, 0}, 1, steps), 100);
    double sum = 0;
    for (const Vec3d point : points) {
      sum += radiusOf(point);
    }
    EXPECT_NEAR(sum / points.size(), 1, 0.005) << steps;
    // Uneven edges even out, which dents a coarse ball a little.
    EXPECT_LT(roughnessOf(points), 0.015) << steps;
  }
}

TEST_P(Smooth, RimsStayOutOrJustWhereTheyAre) {
  const Mesh plate = terrain(8, [](double x, double y) { return 0.02 * std::sin(40 * x * y); });
  GraphRules keeping;
  keeping.keepsBoundaries = true;
  const Points given = placed(plate.vertices);
  const Points kept = smoothed(plate, 30, keeping);
  const Points free = smoothed(plate, 30);
  for (std::size_t id = 0; id < given.size(); ++id) {
    const Vec3d at = plate.vertices[id];
    const bool isOnRim = largestMagnitude(at - Vec3d{0.5, 0.5, 0}) == 0.5;
    EXPECT_EQ(kept[id] == given[id], isOnRim) << at;
    EXPECT_LT(std::hypot(free[id].x - given[id].x, free[id].y - given[id].y), scaled(0.003)) << at;
  }
}

TEST_P(Smooth, ALineAlongARimChangesNothing) {
  const Mesh plate = terrain(8, [](double x, double y) { return 0.02 * std::sin(40 * x * y); });
  std::vector<Index> path;
  for (Index id = 0; id < plate.vertices.size(); ++id) {
    if (plate.vertices[id].x == 1) {
      path.push_back(id);
    }
  }
  ASSERT_EQ(path.size(), 9U);
  for (const GraphRules rules : {GraphRules{}, {true, true}, {true, false, true}}) {
    EXPECT_TRUE(areWithin(smoothed(plate, 5, rules, path), smoothed(plate, 5, rules), 0));
  }
}

TEST_P(Smooth, TheCornerOfALineIsACrease) {
  const Mesh line{{{0, 0, 0}, {1, 0.1, 0}, {2, 0, 0}, {2.1, 1, 0}, {2, 2, 0}}, {}, {}};
  const Points given = placed(line.vertices);
  const Points kept = smoothed(line, 5, {true, false, true}, {0, 1, 2, 3, 4});
  EXPECT_TRUE(kept[2] == given[2]);
  EXPECT_FALSE(kept[1] == given[1]);
  EXPECT_FALSE(smoothed(line, 5, {}, {0, 1, 2, 3, 4})[2] == given[2]);
}

TEST_P(Smooth, CreasesStayHoweverTheTrianglesFace) {
  const Mesh cube = reversed(box({}, 16), every(3));
  GraphRules keeping;
  keeping.keepsCreases = true;
  EXPECT_TRUE(areWithin(smoothed(cube, 5, keeping), placed(cube.vertices), 10 * toleranceFor(1)));
  keeping.creaseAngle = pi / 2;
  EXPECT_TRUE(areWithin(smoothed(cube, 5, keeping), smoothed(cube, 5), 0));
  EXPECT_FALSE(areWithin(smoothed(cube, 5), placed(cube.vertices), scaled(0.01)));
}

TEST_P(Smooth, ValuesDiffuseAlongEdges) {
  const Mesh mesh = terrain(7, [](double x, double y) { return x * y; });
  const Values values = noise(mesh.vertices.size());
  Values result;
  diffuse(graphOf(mesh, {false}), 2, {{sourceOf(values), collectInto(result, values.size())}});
  EXPECT_TRUE(allClose(result, relaxed(mesh, relaxed(mesh, values, 0.5), 0.5), 1e-14));
}

TEST_P(Smooth, ValuesDiffuseAmongTheNearest) {
  const Points points = placed(uniformCloud(100));
  const std::vector<Values> values{noise(100, 1), noise(100, 2), noise(100, 3), noise(100, 4)};
  std::vector<Values> results(values.size());
  std::vector<Channel> channels;
  channels.reserve(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    channels.push_back({sourceOf(values[i]), collectInto(results[i], points.size())});
  }
  diffuse(PointTree(device(), sourceOf(points)), 7, 2, channels);
  const std::vector<Ring> rings = ringsOf(points, 7);
  for (std::size_t i = 0; i < values.size(); ++i) {
    EXPECT_TRUE(allClose(results[i], relaxed(rings, relaxed(rings, values[i])), 1e-14));
  }
}

TEST_P(Smooth, TiesPilesAndStraysHaveJustTheirNearest) {
  const Points crowd = shuffled(concatenated(
      {lattice({5, 4, 4}, 1), Points(50, {1, 1, 1}), Points(2, {2, 3, 0}), {{1e9, 0, 0}}}));
  for (const Points& points : {placed(crowd), placed(uniformCloud(2)), placed(uniformCloud(7))}) {
    const Values values = noise(points.size());
    for (const int count : {1, 6, 16, 40}) {
      EXPECT_TRUE(
          allClose(diffused(points, count, values), relaxed(ringsOf(points, count), values), 1e-14))
          << count << " of " << points.size();
    }
  }
}

TEST_P(Smooth, APointSetTakesRoundsOfThreeSteps) {
  // A long strip, so that its size does not shorten the steps.
  Points points = uniformCloud(301);
  for (Vec3d& point : points) {
    point = {point.x * 60, point.y * 4, point.z * 0.3};
  }
  Points expected = placed(points);
  const std::vector<Ring> rings = ringsOf(expected, 16);
  const double part = std::sqrt(0.35);
  for (const double multiple : {1, 1, -2, 1, 1, -2}) {
    expected = relaxed(rings, expected, multiple * part);
  }
  // A step can multiply a rounding error by 1 plus twice its part, which makes 16 in a round.
  EXPECT_TRUE(areWithin(smoothed(points, 7), expected, 16 * 16 * toleranceFor(1)));
}

TEST_P(Smooth, AStrayDoesNotMakeASmallBallShrink) {
  const Points ball = welded(sphere({0, 0, 0}, 1, 3)).vertices;
  Points points = smoothed(concatenated({ball, {{1e9, 0, 0}}}), 20);
  points.pop_back();
  EXPECT_LT(roughnessOf(points), 0.005);
}

TEST_P(Smooth, AScanLosesItsNoise) {
  const Points scan = shaken(sphere({0, 0, 0}, 1, 14).vertices, 0.015);
  EXPECT_LT(roughnessOf(smoothed(scan, 10)), 0.55 * roughnessOf(placed(scan)));
}

OCTANT_INSTANTIATE(Smooth, inEveryPlace);

using SmoothWidely = Smooth;

TEST_P(SmoothWidely, ManyPointsAndTheLargestCountAreSearchedRightly) {
  // The first is just more than one slice of the search.
  for (const auto& [size, count] : {std::pair(262'501, 16), {201, 1024}}) {
    const Points points = uniformCloud(size);
    const Values values = noise(size);
    const PointTree tree(deviceForLargeData(), sourceOf(points));
    Values result;
    diffuse(tree, count, 1, {{sourceOf(values), collectInto(result, size)}});
    const std::vector<Index> places = download(tree.placesById());
    for (const int place : {0, size / 2, size - 200, size - 1}) {
      const std::size_t id = std::find(places.begin(), places.end(), place) - places.begin();
      const double step = Ring(points, id, count).stepToMean(values, values[id]);
      EXPECT_NEAR(result[id], values[id] + step / 2, 4 * count * doubleRoundoff) << place;
    }
  }
}

TEST_P(SmoothWidely, BackendsMoveThePointsAlike) {
  const Points scan = concatenated({onSphere(3000, 0.02), Points(40, {0, 0, 1}), {{1e3, 0, 0}}});
  Points expected;
  smoothPoints(PointTree(cpuDevice(), sourceOf(scan)), 16, 20, collectInto(expected, scan.size()));
  EXPECT_TRUE(areWithin(smoothed(scan, 20), expected, 0));
}

OCTANT_INSTANTIATE(SmoothWidely, asGiven);

} // namespace
} // namespace octant::test
