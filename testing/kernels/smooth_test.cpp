#include "smoothing/smooth.h"

#include <set>

#include "fixture.h"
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

/// One step of diffusion over a point set.
Values relaxed(const Points& points, int count, const Values& values) {
  Values result = values;
  for (std::size_t id = 0; id < points.size(); ++id) {
    std::vector<std::pair<double, std::size_t>> others(points.size());
    for (std::size_t other = 0; other < points.size(); ++other) {
      others[other] = {other != id ? squaredLength(points[other] - points[id]) : infinity, other};
    }
    std::partial_sort(others.begin(), others.begin() + count, others.end());
    double sum = 0;
    double total = 0;
    for (int i = 0; i < count; ++i) {
      const double weight = 1 + 1. / 1024 - others[i].first / others[count - 1].first;
      sum += weight * values[others[i].second];
      total += weight;
    }
    result[id] = (values[id] + sum / total) / 2;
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
  for (std::size_t i = 0; i < values.size(); ++i) {
    EXPECT_TRUE(allClose(results[i], relaxed(points, 7, relaxed(points, 7, values[i])), 1e-14));
  }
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

} // namespace
} // namespace octant::test
