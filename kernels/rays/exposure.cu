#include "rays/exposure.h"

#include <numeric>

#include "execution/algorithms.h"
#include "geometry/principal_axes.h"
#include "mesh/pseudonormal.h"
#include "mesh/ray_tree/walk.h"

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
  directions.reserve(weights.size());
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

/// How a point looks out.
struct Stance {
  /// For a point on the surface, a hair off it.
  Vec3d eye;
  /// Both zero if the point has no normal.
  Vec3d tangent, normal;
  /// 1 if the eye is in front of the surface, -1 if behind it, and 0 if the point is not on it.
  int side;
};

/// The surface, and how near to it a point must be to lie on it.
struct Ground {
  TriangleTreeView tree;
  SolidsView solids;
  double roundoff;

  OCTANT_INLINE bool holds(const Encounter& met, const Facet& facet, Vec3d point) const {
    const bool isSewn = !solids.surface.margins.empty();
    return met.mayHold(point, roundoff, isSewn ? 2 * solids.shells[facet.shell()].sewingGap : 0);
  }

  OCTANT_INLINE Stance stanceAt(Vec3d point, Vec3d givenNormal) const {
    Stance stance{point, {}, {}, 0};
    if (!isUsable(point)) {
      return stance;
    }
    // A point that was put on a triangle has the rounding of that triangle's corners.
    const double size = tree.boxes.space.typicalSize();
    const double tolerance = 4 * roundoff * (sumOfMagnitudes(point) + 16 * size);
    const Ray given = Ray::along(point, givenNormal);
    const Pseudonormal below = pseudonormalAt(tree, solids, point, tolerance, [&](Index place) {
      const Facet facet = solids.surface.facets[place];
      return holds(Encounter(given, solids.vertices.data(), facet.corners), facet, point);
    });
    const Ray front = Ray::along(point, below.normal);
    if (front.isValid()) {
      stance.side = given.isValid() && dot(given.direction, front.direction) < 0 ? -1 : 1;
      const double hair = 4 * below.distance + 0x1p-30 * size + 0x1p-50 * sumOfMagnitudes(point);
      stance.eye = point + normalized(front.direction) * (stance.side * hair);
    }
    if (given.isValid() || front.isValid()) {
      stance.normal = normalized(given.isValid() ? given.direction : front.direction);
      stance.tangent = perpendicularTo(stance.normal);
    }
    return stance;
  }
};

Buffer<Stance> findStances(Device& device, const Ground& ground, PointSpan points,
                           PointSpan normals) {
  Buffer<Stance> stanceBuffer(device, points.size());
  const auto stances = stanceBuffer.span();
  forEachLong(device, points.size(), [=] OCTANT_HD(Index id) {
    tuned([&] {
      stances[id] = ground.stanceAt(points[id], normals.size() > 0 ? normals[id] : Vec3d{0, 0, 0});
    });
  });
  return stanceBuffer;
}

/// Consecutive rays go one way from consecutive points, so they tend to meet the same nodes.
struct Shader {
  Ground ground;
  PointSpan points;
  /// Empty for a viewpoint, from which both sides of a sheet can be seen.
  Span<const Stance> stances;
  Span<const Direction> directions;
  Light light;
  Vec3d viewpoint;
  double maxDistance;
  /// By point, the weight of its blocked rays.
  Span<std::uint64_t> shade;

  OCTANT_INLINE Vec3d headingOf(Index point, const Direction& direction) const {
    if (light != Light::Ambient) {
      return light == Light::Suns ? direction.heading : viewpoint - points[point];
    }
    const Stance& stance = stances[point];
    const Vec3d local = direction.heading;
    return stance.normal == Vec3d{0, 0, 0}
               ? direction.freeHeading
               : stance.tangent * local.x + cross(stance.normal, stance.tangent) * local.y +
                     stance.normal * local.z;
  }

  OCTANT_INLINE RayPart rayOf(Index point, const Direction& direction) const {
    const Vec3d heading = headingOf(point, direction);
    const Ray ray = Ray::along(stances.empty() ? points[point] : stances[point].eye, heading);
    double reach = maxDistance < infinity ? maxDistance / length(ray.direction) : infinity;
    if (light == Light::Viewpoint) {
      reach = lesser(reach, largestMagnitude(heading) / largestMagnitude(ray.direction));
    }
    return {ray, {0, reach}};
  }

  /// A facet that the point lies on blocks only the rays that go into it from the eye's side. So an
  /// eye that is just within a crease still sees out.
  OCTANT_INLINE bool blocks(const Facet& facet, const RayPart& part, Index point) const {
    const Encounter met(part.ray, ground.solids.vertices.data(), facet.corners);
    const bool isUnderfoot = ground.holds(met, facet, points[point]);
    const int side = stances.empty() ? 0 : stances[point].side;
    if ((isUnderfoot && side == 0) || (stances.empty() && ground.holds(met, facet, viewpoint))) {
      return false;
    }
    const Piercing crossing = met.crossing(false);
    return crossing.isWithin(part.range) &&
           (!isUnderfoot || crossing.sign * ground.solids.shells[facet.shell()].facing == -side);
  }

  OCTANT_INLINE void operator()(Index id) const {
    const auto pointCount = static_cast<Index>(points.size());
    const Index point = id % pointCount;
    const Direction& direction = directions[id / pointCount];
    const RayPart part = rayOf(point, direction);
    const RaySurface& surface = ground.solids.surface;
    RayWalk walk = part.ray.isValid() ? RayWalk(surface, part.ray, part.range) : RayWalk();
    walk.run(surface, [&](Index place) {
      if (blocks(surface.facets[place], part, point)) {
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
  const std::vector<Direction> directions = directionsOf(query);
  const Buffer<Direction> directionBuffer = upload(device, sourceOf(directions));
  std::uint64_t totalWeight = 0;
  for (const Direction& direction : directions) {
    totalWeight += direction.weight;
  }
  const Ground ground{tree.view(), solids.view(tree), greater(tree.roundoff(), roundoffOf(points))};

  // Little is transferred for each ray, so a batch can have many.
  const std::size_t mostPoints = divideUp(32 * Batches::usualSize(device), directions.size());
  Batches batches(device, sizeOf(points), lesser(mostPoints, Batches::usualSize(device)));
  const auto batchPoints = streamPoints(batches, points);
  const auto batchNormals = streamPoints(batches, normals);
  const BatchView<double> batchExposure = batches.output(exposure);
  batches.run(progress, [&](const Batch& batch) {
    const Buffer<Stance> stances = query.light != Light::Viewpoint
                                       ? findStances(device, ground, batchPoints(), batchNormals())
                                       : Buffer<Stance>();
    auto shade = Buffer<std::uint64_t>::filled(device, batch.count, 0);
    forEachLong<20>(device, batch.count * directions.size(),
                    Shader{ground, batchPoints(), stances.view(), directionBuffer.view(),
                           query.light, query.viewpoint, query.maxDistance, shade.span()});
    shadeToExposure(device, batchPoints(), shade.view(), totalWeight, batchExposure());
  });
}

} // namespace octant
