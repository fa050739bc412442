#include "rays/exposure.h"

#include <numeric>

#include "execution/algorithms.h"
#include "geometry/principal_axes.h"
#include "mesh/pseudonormal.h"
#include "mesh/ray_walk.h"

namespace octant {
namespace {

using Light = ExposureQuery::Light;

/// Weights are integers, so that their sum does not depend on the order of the rays.
struct Direction {
  /// For ambient light: on the hemisphere about +z.
  Vec3d heading;
  /// For ambient light: on the whole sphere.
  Vec3d freeHeading;
  std::uint64_t weight;
};

/// Fibonacci spirals. Points that are even on a disc lift to directions weighted by the cosine.
std::vector<Direction> ambientDirections(Index count) {
  const double goldenAngle = pi * (3 - std::sqrt(5.));
  std::vector<Direction> directions(count);
  for (Index i = 0; i < count; ++i) {
    const double share = (i + 0.5) / count;
    const auto atHeight = [&](double z) {
      const double radius = std::sqrt(1 - z * z);
      return Vec3d{radius * std::cos(i * goldenAngle), radius * std::sin(i * goldenAngle), z};
    };
    directions[i] = {atHeight(std::sqrt(1 - share)), atHeight(1 - 2 * share), 1};
  }
  return directions;
}

std::vector<Direction> sunDirections(const ExposureQuery& query) {
  std::vector<double> weights = query.sunWeights;
  weights.resize(query.suns.size(), 1);
  const double total = std::accumulate(weights.begin(), weights.end(), 0.);
  std::vector<Direction> directions;
  for (std::size_t sun = 0; sun < weights.size(); ++sun) {
    directions.push_back({query.suns[sun],
                          {},
                          static_cast<std::uint64_t>(std::rint(weights[sun] / total * 0x1p52))});
  }
  return directions;
}

std::vector<Direction> directionsOf(const ExposureQuery& query) {
  if (query.light == Light::Viewpoint) {
    return {{{}, {}, 1}};
  }
  const std::size_t count = query.light == Light::Suns ? query.suns.size() : query.rayCount;
  if (count < 1 || count > ExposureQuery::maxDirections) {
    throw Error("Exposure takes from 1 to " + std::to_string(ExposureQuery::maxDirections) +
                " directions.");
  }
  return query.light == Light::Suns ? sunDirections(query) : ambientDirections(query.rayCount);
}

/// About a point's normal. All zero if it has none.
struct Frame {
  Vec3d tangent, normal;
};

Buffer<Frame> findFrames(const TriangleTree& index, const SolidsView& solids, PointSpan points,
                         PointSpan normals, double roundoff) {
  const TriangleTreeView tree = index.view();
  return tabulate<Frame>(index.device(), points.size(), [=] OCTANT_HD(Index id) {
    const Vec3d point = points[id];
    Ray up = Ray::along(point, normals.size() > 0 ? normals[id] : Vec3d{0, 0, 0});
    if (!up.isValid() && isUsable(point)) {
      // A point that was put on a triangle has the rounding of that triangle's corners.
      const double scale = sumOfMagnitudes(point) + 16 * tree.boxes.space.typicalSize();
      up = Ray::along(point, pseudonormalAt(tree, solids, point, 4 * roundoff * scale, noIndex));
    }
    if (!up.isValid()) {
      return Frame{};
    }
    const Vec3d normal = normalized(up.direction);
    return Frame{perpendicularTo(normal), normal};
  });
}

/// Consecutive rays go one way from consecutive points, so they tend to meet the same nodes.
struct Shader {
  SolidsView solids;
  PointSpan points;
  Span<const Frame> frames;
  Span<const Direction> directions;
  Light light;
  Vec3d viewpoint;
  double maxDistance;
  double roundoff;
  /// By point, the weight of its blocked rays.
  Span<std::uint64_t> shade;

  OCTANT_INLINE Vec3d headingOf(Index point, const Direction& direction) const {
    if (light != Light::Ambient) {
      return light == Light::Suns ? direction.heading : viewpoint - points[point];
    }
    const Frame frame = frames[point];
    const Vec3d local = direction.heading;
    return frame.normal == Vec3d{0, 0, 0}
               ? direction.freeHeading
               : frame.tangent * local.x + cross(frame.normal, frame.tangent) * local.y +
                     frame.normal * local.z;
  }

  OCTANT_INLINE RayPart rayOf(Index point, const Direction& direction) const {
    const Vec3d heading = headingOf(point, direction);
    const Ray ray = Ray::along(points[point], heading);
    double reach = maxDistance < infinity ? maxDistance / length(ray.direction) : infinity;
    if (light == Light::Viewpoint) {
      reach = lesser(reach, largestMagnitude(heading) / largestMagnitude(ray.direction));
    }
    return {ray, {0, reach}};
  }

  OCTANT_INLINE bool blocks(const Facet& facet, const RayPart& part) const {
    const Encounter met(part.ray, solids.vertices.data(), facet.corners);
    const double gap =
        solids.surface.margins.empty() ? 0 : 2 * solids.shells[facet.shell()].sewingGap;
    const bool holdsAnEnd = met.mayHold(part.ray.origin, roundoff, gap) ||
                            (light == Light::Viewpoint && met.mayHold(viewpoint, roundoff, gap));
    return !holdsAnEnd && met.crossing().isWithin(part.range);
  }

  OCTANT_INLINE void operator()(Index id) const {
    const auto pointCount = static_cast<Index>(points.size());
    const Index point = id % pointCount;
    const Direction& direction = directions[id / pointCount];
    const RayPart part = rayOf(point, direction);
    RayWalk walk = part.ray.isValid() ? RayWalk(solids.surface, part.ray, part.range) : RayWalk();
    walk.run(solids.surface, [&](Index place) {
      if (blocks(solids.surface.facets[place], part)) {
        atomic::add(shade[point], direction.weight);
        walk.stop();
      }
    });
  }
};

void shadeToExposure(Device& device, PointSpan points, Span<const std::uint64_t> shade,
                     std::uint64_t totalWeight, Span<double> exposure) {
  forEach(device, points.size(), [=] OCTANT_HD(Index id) {
    exposure[id] = isUsable(points[id]) ? static_cast<double>(totalWeight - shade[id]) /
                                              static_cast<double>(totalWeight)
                                        : notANumber;
  });
}

} // namespace

void measureExposure(const TriangleTree& tree, const Solids& solids, const ExposureQuery& query,
                     const PointSource& points, const PointSource& normals,
                     const Sink<double>& exposure, const Progress& progress) {
  Device& device = tree.device();
  const SolidsView view = solids.view(tree);
  const std::vector<Direction> directions = directionsOf(query);
  const Buffer<Direction> directionBuffer = upload(device, sourceOf(directions));
  std::uint64_t totalWeight = 0;
  for (const Direction& direction : directions) {
    totalWeight += direction.weight;
  }
  const double roundoff = greater(tree.roundoff(), roundoffOf(points));

  // Little is transferred for each ray, so a batch can have many.
  const std::size_t mostPoints = divideUp(32 * Batches::usualSize(device), directions.size());
  Batches batches(device, sizeOf(points), lesser(mostPoints, Batches::usualSize(device)));
  const auto batchPoints = streamPoints(batches, points);
  const auto batchNormals = streamPoints(batches, normals);
  const BatchView<double> batchExposure = batches.output(exposure);
  batches.run(progress, [&](const Batch& batch) {
    const Buffer<Frame> frames =
        query.light == Light::Ambient
            ? findFrames(tree, view, batchPoints(), batchNormals(), roundoff)
            : Buffer<Frame>();
    auto shade = Buffer<std::uint64_t>::filled(device, batch.count, 0);
    forEachLong<20>(device, batch.count * directions.size(),
                    Shader{view, batchPoints(), frames.view(), directionBuffer.view(), query.light,
                           query.viewpoint, query.maxDistance, roundoff, shade.span()});
    shadeToExposure(device, batchPoints(), shade.view(), totalWeight, batchExposure());
  });
}

} // namespace octant
