#include "inspection/thickness.h"

#include "mesh/box_walk.h"
#include "rays/trace_passages.h"

namespace octant {
namespace {

/// Where a wall is measured from.
struct Foothold {
  Vec3d centroid;
  /// Not of unit length; zero if the triangle has no wall behind it.
  Vec3d inward;
  Index body;
  /// How far off the sewn surface the centroid can be.
  double blur;

  OCTANT_INLINE static Foothold of(const TriangleTreeView& tree, const SolidsView& solids,
                                   Index place) {
    const Corners own = cornersOf(tree.vertices, tree.triangles[place].corners);
    const Shell shell = solids.shellAt(place);
    const Vec3d turned = cornersOf(tree.vertices, solids.surface.facets[place].corners).normal();
    const bool hasWall = tree.triangles[place].hasArea() && !shell.inSheet;
    const double way = hasWall ? -signOf(dot(own.normal(), turned)) * shell.facing : 0;
    const Vec3d centroid = own.a + ((own.b - own.a) + (own.c - own.a)) * (1. / 3);
    const double scale = sumOfMagnitudes(centroid) + sumOfMagnitudes(own.box().size());
    return {centroid, own.normal() * way, shell.body,
            8 * doubleRoundoff * scale + 2. * shell.sewingGap};
  }
};

struct RayGauge {
  TriangleTreeView tree;
  SolidsView solids;
  Index firstPlace;
  /// By triangle id.
  Span<double> thickness;

  OCTANT_INLINE RayPart rayOf(Index turn) const {
    const Foothold foot = Foothold::of(tree, solids, firstPlace + turn);
    return {Ray::along(foot.centroid, foot.inward), {-infinity, infinity}};
  }

  OCTANT_INLINE Index soleBody(Index turn) const { return solids.shellAt(firstPlace + turn).body; }

  OCTANT_INLINE void take(Index turn, const Ray& ray, const Passage& passage) const {
    const double speed = length(ray.direction);
    const double blur = Foothold::of(tree, solids, firstPlace + turn).blur / speed;
    double& found = thickness[tree.triangles[firstPlace + turn].id()];
    passage.forEachStretch([&](Index /*body*/, Interval range, double /*number*/) {
      if (range.from <= blur && range.to > 0) {
        // The wall starts at the triangle itself, unless that is buried in another shell.
        found = (range.to - (range.from < -blur ? range.from : 0)) * speed;
      }
    });
  }
};

/// A ball that touches a foothold from within, and shrinks away from what it cuts.
class TangentBall {
public:
  OCTANT_INLINE TangentBall(const TriangleTreeView& tree, const SolidsView& solids,
                            const Foothold& foot, double diameter)
      : tree_(tree),
        solids_(solids),
        foot_(foot),
        inward_(normalized(foot.inward)),
        radius_(diameter / 2) {}

  OCTANT_INLINE double diameter() const { return 2 * radius_; }

  OCTANT_INLINE void shrink() {
    const Vec3f inward = convert<float>(inward_);
    const auto radius = [&] { return static_cast<float>(radius_ * tree_.boxes.space.scale); };
    BoxWalk(tree_.boxes, foot_.centroid, 0)
        .run(
            [&](const BoxSighting& box) {
              const Vec3f center =
                  box.point + tree_.boxes.nodes[box.node].box.rotated(inward) * radius();
              return !(rough::squaredGap(center, box.halfWidth) >
                       squared(radius() * (1 + 2 * distanceRoundoff)));
            },
            [&](Index place) { avoid(place); });
  }

private:
  OCTANT_INLINE bool opposes(Index place) const {
    constexpr double cosineOfWedge = 0.6427876096865393;
    const Facet facet = solids_.surface.facets[place];
    const Shell shell = solids_.shells[facet.shell()];
    const Vec3d normal = cornersOf(tree_.vertices, facet.corners).normal();
    return shell.body == foot_.body && !facet.idle() && tree_.triangles[place].hasArea() &&
           dot(normal, inward_) * shell.facing > cosineOfWedge * length(normal);
  }

  /// The ball through the triangle's nearest point is smaller, and the radii converge fast.
  OCTANT_INLINE void avoid(Index place) {
    if (!opposes(place)) {
      return;
    }
    const Corners corners =
        cornersOf(tree_.vertices, tree_.triangles[place].corners).relativeTo(foot_.centroid);
    while (true) {
      const Vec3d contact = closestPoint(inward_ * radius_, corners).position;
      const double depth = dot(contact, inward_);
      const double radius = squaredLength(contact) / (2 * depth);
      if (!(depth > foot_.blur && radius < radius_ * (1 - 0x1p-46))) {
        return;
      }
      radius_ = radius;
    }
  }

  const TriangleTreeView& tree_;
  const SolidsView& solids_;
  Foothold foot_;
  Vec3d inward_;
  double radius_;
};

void shrinkBalls(Device& device, const RayGauge& gauge, Index count) {
  forEach(device, count, [=] OCTANT_HD(Index turn) {
    const Index place = gauge.firstPlace + turn;
    double& thickness = gauge.thickness[gauge.tree.triangles[place].id()];
    // Within a round body the full ball would graze every triangle there is.
    const double start = thickness * (255. / 256);
    if (start > 0) {
      TangentBall ball(gauge.tree, gauge.solids, Foothold::of(gauge.tree, gauge.solids, place),
                       start);
      ball.shrink();
      thickness = ball.diameter() < start ? ball.diameter() : thickness;
    }
  });
}

Buffer<double> areasOfTriangles(const TriangleTree& index) {
  const TriangleTreeView tree = index.view();
  auto areaBuffer = Buffer<double>::filled(index.device(), index.inputSize(), 0);
  const auto areas = areaBuffer.span();
  forEach(index.device(), index.size(), [=] OCTANT_HD(Index place) {
    areas[tree.triangles[place].id()] =
        cornersOf(tree.vertices, tree.triangles[place].corners).area();
  });
  return areaBuffer;
}

} // namespace

void measureThickness(const TriangleTree& tree, const Solids& solids, ThicknessMethod method,
                      const ThicknessResults& results, const Progress& progress) {
  Device& device = tree.device();
  auto thickness = Buffer<double>::filled(device, tree.inputSize(), 0xff);
  runInSlices(device, tree.size(), progress, [&](Index first, Index count) {
    const RayGauge gauge{tree.view(), solids.view(tree), first, thickness.span()};
    tracePassages(device, gauge.solids, count, gauge);
    if (method == ThicknessMethod::Sphere) {
      shrinkBalls(device, gauge, count);
    }
  });
  download(thickness, results.thickness);
  if (results.area) {
    download(areasOfTriangles(tree), results.area);
  }
}

} // namespace octant
