#include "inspection/thickness.h"

#include "inspection/tangent_ball.h"
#include "mesh/shell_bounds.h"
#include "octree/build.h"
#include "rays/trace_passages.h"

namespace octant {
namespace {

/// For a ray that starts well inside the box.
OCTANT_INLINE Interval rangeWithin(const Box& box, const Ray& ray) {
  Interval range{-infinity, infinity};
  OCTANT_UNROLL
  for (int axis = 0; axis < 3; ++axis) {
    const double slowness = 1 / ray.direction[axis];
    const double low = (box.low[axis] - ray.origin[axis]) * slowness;
    const double high = (box.high[axis] - ray.origin[axis]) * slowness;
    range = {greater(range.from, lesser(low, high)), lesser(range.to, greater(low, high))};
  }
  return range;
}

struct RayGauge {
  TriangleTreeView tree;
  SolidsView solids;
  Span<const Box> unions;
  double roundoff;
  Index firstPlace;
  /// By triangle id.
  Span<double> thickness;
  /// A buried triangle's thickness is to be negated, since no ball can touch it from within.
  bool marksBuried;

  OCTANT_INLINE RayPart rayOf(Index turn) const {
    const Foothold foot = Foothold::of(tree, solids, firstPlace + turn);
    return {Ray::along(foot.centroid, foot.inward), {-infinity, infinity}};
  }

  /// The other parts along the line would cost far more than the wall.
  OCTANT_INLINE Passage::Scope scopeOf(Index turn, const Ray& ray) const {
    const Index shell = solids.surface.facets[firstPlace + turn].shell();
    return {solids.shells[shell].body, rangeWithin(unions[shell], ray)};
  }

  /// How far apart rounding can have left two shells that touch there.
  OCTANT_INLINE double gapAt(const Ray& ray, double t) const {
    const double reach = sumOfMagnitudes(ray.at(t)) + sumOfMagnitudes(ray.origin);
    return 4 * roundoff * (reach + tree.boxes.space.typicalSize());
  }

  OCTANT_INLINE void take(Index turn, const Ray& ray, const Passage& passage) const {
    const double speed = length(ray.direction);
    const double blur = Foothold::of(tree, solids, firstPlace + turn).blur / speed;
    const auto holdsStart = [&](Interval range) { return range.from <= blur && range.to > 0; };
    Interval wall{notANumber, notANumber};
    passage.forEachStretch([&](Index /*body*/, Interval range, double /*number*/) {
      if (range.from - wall.to <= gapAt(ray, wall.to)) {
        wall.to = range.to;
      } else if (holdsStart(range) || !holdsStart(wall)) {
        wall = range;
      }
    });
    // The wall starts at the triangle itself, unless that is buried in another shell.
    const bool isBuried = wall.from < -(blur + gapAt(ray, 0));
    const double span =
        holdsStart(wall) ? (wall.to - (isBuried ? wall.from : 0)) * speed : notANumber;
    thickness[tree.triangles[firstPlace + turn].id()] = isBuried && marksBuried ? -span : span;
  }
};

Buffer<Facings> findFacings(const TriangleTree& tree, const Walls& walls) {
  Buffer<Facings> facingBuffer(tree.device(), tree.boxes().nodes.size());
  const auto facings = facingBuffer.span();
  forEachNodeUpward(tree.device(), tree.boxes().generationEnds, [=] OCTANT_HD(Index node) {
    const Link link = walls.tree.boxes.nodes[node].anchor.link;
    Facings all = Facings::none();
    for (Index below = link.first; below < link.end(); ++below) {
      if (!link.isLeaf()) {
        all = all.with(facings[below]);
      } else if (walls.bounds(below)) {
        const Vec3f normal = convert<float>(normalized(walls.solids.frontAt(below)));
        const Index body = walls.solids.shellAt(below).body;
        all = all.with({normal, body, normal, body});
      }
    }
    facings[node] = all;
  });
  return facingBuffer;
}

void fitBalls(Device& device, const Walls& walls, Index first, Index count,
              Span<double> thickness) {
  forEachLong(device, count, [=] OCTANT_HD(Index turn) {
    tuned([&] {
      double& found = thickness[walls.tree.triangles[first + turn].id()];
      // Within a round body the full ball would graze every triangle there is.
      const double largest = found * (255. / 256);
      if (largest > 0) {
        const Foothold foot = Foothold::of(walls.tree, walls.solids, first + turn);
        const double diameter = TangentBall(walls, foot).diameter(largest);
        found = diameter < largest ? diameter : found;
      }
      found = std::fabs(found);
    });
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
  Walls walls{tree.view(), solids.view(tree), {}, tree.roundoff()};
  const Buffer<Facings> facings =
      method == ThicknessMethod::Sphere ? findFacings(tree, walls) : Buffer<Facings>();
  walls.facings = facings.view();
  const Buffer<Box> unions = boundsOfUnions(tree, solids);
  runInSlices(device, tree.size(), progress, [&](Index first, Index count) {
    const RayGauge gauge{tree.view(),
                         solids.view(tree),
                         unions.view(),
                         tree.roundoff(),
                         first,
                         thickness.span(),
                         method == ThicknessMethod::Sphere};
    tracePassages(device, gauge.solids, count, gauge);
    if (method == ThicknessMethod::Sphere) {
      fitBalls(device, walls, first, count, thickness.span());
    }
  });
  download(thickness, results.thickness);
  if (results.area) {
    download(areasOfTriangles(tree), results.area);
  }
}

} // namespace octant
