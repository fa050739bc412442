#include "mesh_fixture.h"

#include <algorithm>
#include <optional>

#include "support/random.h"

namespace octant::test {
namespace {

/// Winding numbers this close to a half, and cosines this close to 0, go either way.
constexpr double undecided = 1e-6;

std::optional<bool> isInside(const std::vector<Mesh>& solids, Vec3d point) {
  double winding = 0;
  for (const Mesh& solid : solids) {
    winding = std::max(winding, windingNumber(solid, point));
  }
  return std::abs(winding - 0.5) > undecided ? std::optional(winding > 0.5) : std::nullopt;
}

/// For a point that is `distance` from the whole mesh. Empty where rounding may decide.
std::optional<bool> isNegative(const Intent& intent, Sign sign, Vec3d point, double distance) {
  const std::optional<bool> inside = isInside(intent.solids, point);
  if (sign == Sign::Inside || inside.value_or(true) || intent.sheet.triangles.empty()) {
    return inside;
  }
  const Nearest onSheet = nearestOn(intent.sheet, point);
  const double reach = distance + 2 * (onSheet.tolerance + intent.crackWidth);
  if (onSheet.distance > reach) {
    return false;
  }
  const bool isContested =
      std::any_of(intent.solids.begin(), intent.solids.end(),
                  [&](const Mesh& solid) { return nearestOn(solid, point).distance <= reach; });
  return !isContested && std::abs(onSheet.side) > undecided ? std::optional(onSheet.side < 0)
                                                            : std::nullopt;
}

std::string signFault(const std::vector<double>& distances, const Points& points,
                      const Intent& intent, Sign sign, double onSurface) {
  std::size_t judged = 0;
  std::size_t wrong = 0;
  std::string first;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double distance = std::abs(distances[i]);
    const std::optional<bool> negative = distance > onSurface + intent.crackWidth
                                             ? isNegative(intent, sign, points[i], distance)
                                             : std::nullopt;
    judged += negative ? 1 : 0;
    if (negative && *negative != (distances[i] < 0) && wrong++ == 0) {
      first = describe(distances[i], " at ", points[i]);
    }
  }
  if (2 * judged <= points.size()) {
    return describe("only ", judged, " of ", points.size(), " signs could be judged");
  }
  return wrong == 0 ? "" : describe(wrong, " of ", judged, " signs are wrong, such as ", first);
}

} // namespace

TriangleTree treeOf(Device& device, const Mesh& mesh, int leafSize) {
  return {device, sourceOf(mesh.vertices), sourceOf(mesh.triangles), leafSize,
          mesh.bodyCount() > 1 ? Copies::All : Copies::Few};
}

Solids solidsOf(const TriangleTree& tree, const Mesh& mesh, Bodies::From from) {
  return findSolids(tree, {from, sourceOf(mesh.labels), mesh.bodyCount(), {}});
}

Distances measure(const TriangleTree& tree, const DistanceQuery& query, const PointSource& points,
                  const Progress& progress) {
  const std::size_t size = sizeOf(points);
  Distances answers;
  const DistanceResults<Sink> sinks{collectInto(answers.distance, size),
                                    collectInto(answers.closestPoint, size),
                                    collectInto(answers.closestTriangle, size)};
  surfaceDistance(tree, query, points, sinks, progress);
  return answers;
}

Distances measure(Device& device, const Mesh& mesh, const Points& points,
                  const MeshOptions& options) {
  const TriangleTree tree = treeOf(device, mesh, options.leafSize);
  if (options.sign == Sign::None) {
    return measure(tree, {Sign::None, nullptr, options.maxDistance}, sourceOf(points));
  }
  const Solids solids = solidsOf(tree, mesh, options.bodiesFrom);
  return measure(tree, {options.sign, &solids, options.maxDistance}, sourceOf(points));
}

testing::AssertionResult agreeWithBruteForce(const Distances& answers, const Mesh& mesh,
                                             const Points& points, double maxDistance) {
  std::string fault;
  for (std::size_t i = 0; i < points.size() && fault.empty(); ++i) {
    const DistanceAnswer answer{answers.distance[i], answers.closestTriangle[i],
                                answers.closestPoint[i]};
    fault = distanceFault(mesh, points[i], answer, maxDistance);
  }
  return verdict(fault);
}

Points probesAround(const Mesh& mesh) {
  const Bounds bounds = boundsOf(mesh.vertices);
  const Points close = generatePoints(300, [&](std::size_t i) {
    Random random(7, i);
    const auto corners = mesh.corners(random.below(mesh.triangles.size()));
    const Index first = random.below(3);
    Vec3d target = corners[first];
    // Stays at the corner, moves along an edge, or goes on into the face.
    for (std::size_t step = 1; step <= i % 3; ++step) {
      target = target + (corners[(first + step) % 3] - target) * random.uniform();
    }
    return target + random.direction() * (random.logUniform(1e-5, 0.1) * bounds.diagonal());
  });
  return concatenated(
      {close, uniformCloud(200, bounds.padded(0.1)), gridOver(bounds.padded(0.25), 7)});
}

Mesh MeshFixture::placed(Mesh mesh) {
  mesh.vertices = placed(mesh.vertices);
  return mesh;
}

testing::AssertionResult MeshFixture::hasDistances(const Mesh& mesh, const Points& points,
                                                   const std::vector<double>& expected,
                                                   Sign sign) const {
  const Distances answers = measure(device(), placed(mesh), placed(points), {sign});
  const double tolerance = toleranceFor(boundsOf(mesh.vertices).diagonal());
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!(std::abs(answers.distance[i] - scaled(expected.at(i))) <= tolerance)) {
      return verdict(describe(answers.distance[i], " for ", scaled(expected[i]), " at point ", i));
    }
  }
  return agreeWithBruteForce(answers, placed(mesh), placed(points));
}

testing::AssertionResult MeshFixture::behavesAs(const Mesh& mesh, const Intent& intent,
                                                const Points& probes,
                                                const MeshOptions& options) const {
  Intent inPlace{{}, placed(intent.sheet), scaled(intent.crackWidth)};
  for (const Mesh& solid : intent.solids) {
    inPlace.solids.push_back(placed(solid));
  }
  const Points points = placed(probes);
  const Distances answers = measure(device(), placed(mesh), points, options);
  const testing::AssertionResult magnitudes = agreeWithBruteForce(answers, placed(mesh), points);
  return magnitudes
             ? verdict(signFault(answers.distance, points, inPlace, options.sign, toleranceFor(10)))
             : magnitudes;
}

testing::AssertionResult MeshFixture::encloses(const Mesh& mesh, const std::vector<Mesh>& solids,
                                               Bodies::From from) const {
  return behavesAs(mesh, {solids, {}}, probesAround(joined(solids)), {Sign::Automatic, from});
}

testing::AssertionResult MeshFixture::hasBodies(const Mesh& mesh, BodyCounts expected,
                                                Bodies::From from) const {
  const Solids found = solidsOf(treeOf(device(), placed(mesh)), mesh, from);
  const bool isRight = found.solidCount == expected.solids && found.sheetCount == expected.sheets;
  return verdict(isRight ? ""
                         : describe(found.solidCount, " solids, ", found.sheetCount, " sheets"));
}

} // namespace octant::test
