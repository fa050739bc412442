#include "rays/ray_cast.h"

#include "execution/algorithms.h"
#include "mesh/box_walk.h"
#include "mesh/nearest_triangle.h"
#include "rays/ray_stream.h"
#include "rays/shortlist.h"

namespace octant {
namespace {

struct Hit {
  /// What orders hits: `t`, brought forward by its blur where the ray leaves a solid.
  double precedence = infinity;
  double t = notANumber;
  Index place = noIndex;
  Index id = noIndex;
};

/// What is known of a triangle by its place alone.
struct Target {
  Index place, id;
  Facet facet;
};

struct Caster {
  TriangleTreeView tree;
  SolidsView solids;
  Rays<PointSpan> rays;
  Hits<Span> results;
  /// By ray. Empty unless there is more to do once the facets have been traced.
  Span<Hit> hits;

  OCTANT_INLINE Target targetAt(Index place) const {
    return {place, tree.triangles[place].id(), solids.surface.facets[place]};
  }

  /// Whether the triangle is now the best hit.
  OCTANT_INLINE bool tryTriangle(const RayPart& part, const Target& target, Hit& best) const {
    const Facet facet = target.facet;
    const Shell shell = solids.shells[facet.shell()];
    const Piercing crossing = Encounter(part.ray, solids.vertices.data(), facet.corners).crossing();
    if (!crossing.isWithin(part.range)) {
      return false;
    }
    const bool leaves = crossing.sign == shell.facing && !shell.inSheet && !facet.idle();
    const double lead = leaves ? greater(part.ray.blurAt(crossing.t), 0x1p-1000) : 0;
    const Hit hit{crossing.t - lead, crossing.t, target.place, target.id};
    const bool wins =
        hit.precedence < best.precedence || (hit.precedence == best.precedence && hit.id < best.id);
    if (wins) {
      best = hit;
    }
    return wins;
  }

  /// A CPU settles rays in turn, and would wait for each one's facet and then for its corners.
  OCTANT_INLINE void prefetchAfter(Index id, Span<const Shortlist> shortlists) const {
    const auto placeAfter = [&](Index steps) {
      const Index place = id + steps < shortlists.size() ? shortlists[id + steps].first : noIndex;
      return place != noIndex ? place : 0;
    };
    prefetch(solids.surface.facets[placeAfter(12)]);
    prefetch(tree.triangles[placeAfter(12)]);
    prefetchCorners(tree.vertices, solids.surface.facets[placeAfter(6)]);
  }

  OCTANT_INLINE void settle(Index id, Span<const Shortlist> shortlists) const {
    prefetchAfter(id, shortlists);
    Shortlist list = shortlists[id];
    if (list.second == Shortlist::overflowed) {
      return;
    }
    Hit hit;
    if (list.first == noIndex) {
      finish(id, {}, hit);
      return;
    }
    // Loaded before the ray, so that a GPU waits for both at once.
    Target target = targetAt(list.first);
    const RayPart part = rayOf(rays, id);
    while (part.ray.isValid()) {
      tryTriangle(part, target, hit);
      if (list.second == noIndex) {
        break;
      }
      target = targetAt(list.second);
      list.second = noIndex;
    }
    finish(id, part.ray, hit);
  }

  /// For a ray that float could not narrow down, as one through a vertex.
  OCTANT_INLINE void traceInDouble(Index id) const {
    const RayPart part = rayOf(rays, id);
    Hit hit;
    RayWalk walk = part.ray.isValid() ? RayWalk(solids.surface, part.ray, part.range) : RayWalk();
    walk.run(solids.surface, [&](Index place) {
      if (tryTriangle(part, targetAt(place), hit)) {
        walk.shorten(RoughRay::of(tree.boxes.space, part.ray, {hit.t, hit.t}).far);
      }
    });
    finish(id, part.ray, hit);
  }

  OCTANT_INLINE void finish(Index id, const Ray& ray, const Hit& hit) const {
    if (hits.empty()) {
      report(id, ray, hit);
    } else {
      hits[id] = hit;
    }
  }

  OCTANT_INLINE void report(Index id, const Ray& ray, const Hit& hit) const {
    results.distance[id] = hit.t * length(ray.direction);
    if (!results.triangle.empty()) {
      results.triangle[id] = static_cast<std::int32_t>(hit.id);
    }
  }

  /// A ray into a crack between joined edges hits the triangle nearest to where it gets in.
  OCTANT_INLINE void tryCracks(const RayPart& part, Hit& hit) const {
    const RaySurface& caps = solids.caps.surface;
    double first = hit.place != noIndex ? hit.t : part.range.to;
    Index shell = noIndex;
    RayWalk(caps, part.ray, {part.range.from, first}).run(caps, [&](Index place) {
      const Facet cap = caps.facets[place];
      const Encounter met(part.ray, solids.vertices.data(), cap.corners);
      const double t = cap.fillsCrack() ? met.crossing().t : notANumber;
      if (t >= part.range.from && t < first) {
        first = t;
        shell = cap.shell();
      }
    });
    if (shell == noIndex) {
      return;
    }
    const Vec3d point = part.ray.at(first);
    const double reach = 8. * solids.shells[shell].sewingGap + 4 * part.ray.blurAt(first);
    NearestTriangle nearest = NearestTriangle::none();
    BoxWalk(tree.boxes, point, reach)
        .run([](const BoxSighting& box) { return box.holdsPoint(); },
             [&](Index place) {
               if (solids.surface.facets[place].shell() == shell) {
                 nearest.consider(tree, point, place);
               }
             });
    if (nearest.place != noIndex) {
      hit = {first, first, nearest.place, nearest.id};
    }
  }

  /// Sewing has moved the facets, and the distance is to the user's own triangle where it can be.
  OCTANT_INLINE void undoSewing(const RayPart& part, Hit& hit) const {
    const Encounter met(part.ray, tree.vertices.data(), tree.triangles[hit.place].corners);
    const Piercing crossing = met.crossing();
    hit.t = crossing.isWithin(part.range) ? crossing.t : hit.t;
  }

  OCTANT_INLINE Vec3d normalAt(const Ray& ray, Index place) const {
    const TreeTriangle triangle = tree.triangles[place];
    if (!triangle.hasArea()) {
      return normalized(ray.direction) * -1.0;
    }
    const Vec3d own = normalized(cornersOf(tree.vertices, triangle.corners).normal());
    // Adding 0 turns -0 into 0.
    return own * (dot(own, solids.frontAt(place)) < 0 ? -1. : 1.) + Vec3d{0, 0, 0};
  }

  OCTANT_INLINE void complete(Index id) const {
    const RayPart part = rayOf(rays, id);
    Hit hit = hits[id];
    if (!solids.surface.margins.empty() && part.ray.isValid()) {
      if (hit.place != noIndex) {
        undoSewing(part, hit);
      }
      if (solids.hasCaps()) {
        tryCracks(part, hit);
      }
    }
    report(id, part.ray, hit);
    const bool missed = hit.place == noIndex;
    if (!results.point.empty()) {
      results.point[id] = part.ray.at(hit.t);
    }
    if (!results.normal.empty()) {
      results.normal[id] =
          missed ? Vec3d{notANumber, notANumber, notANumber} : normalAt(part.ray, hit.place);
    }
    if (!results.body.empty()) {
      results.body[id] = missed ? -1 : static_cast<std::int32_t>(solids.shellAt(hit.place).body);
    }
  }
};

} // namespace

void castRays(const TriangleTree& tree, const Solids& solids, const Rays<PointSpan>& rays,
              const Hits<Span>& results) {
  Device& device = tree.device();
  const std::size_t count = rays.origins.size();
  const bool hasMoreToDo = !solids.sewingGaps.empty() || !results.point.empty() ||
                           !results.normal.empty() || !results.body.empty();
  Buffer<Hit> hits(device, hasMoreToDo ? count : 0);
  const Caster caster{tree.view(), solids.view(tree), rays, results, hits.span()};
  const Shortlists lists =
      shortlistHits(device, caster.solids.surface, solids.roughVertices.view(), rays);
  const auto shortlists = lists.byRay.view();
  const auto overflowed = lists.overflowed.items.view();
  const auto overflowCount = lists.overflowed.count.view();
  // The few long walks come first in the launch, so that the short work hides their wait.
  const auto walkers = static_cast<Index>(lesser(count, saturatingGroups(device) * lanes::width));
  forEachLong(device, walkers + count, [=] OCTANT_HD(Index turn) {
    tuned([&] {
      if (turn >= walkers) {
        caster.settle(turn - walkers, shortlists);
        return;
      }
      for (Index i = turn; i < overflowCount[0]; i += walkers) {
        caster.traceInDouble(overflowed[i]);
      }
    });
  });
  forEachLong(device, hits.size(),
              [=] OCTANT_HD(Index id) { tuned([&] { caster.complete(id); }); });
}

void castRays(const TriangleTree& tree, const Solids& solids, const Rays<PointSource>& rays,
              const Hits<Sink>& results, const Progress& progress) {
  Batches batches(tree.device(), sizeOf(rays.origins), Batches::usualSize(tree.device()));
  const auto batchRays = streamRays(batches, rays);
  const Hits<BatchView> views{batches.output(results.distance), batches.output(results.point),
                              batches.output(results.normal), batches.output(results.triangle),
                              batches.output(results.body)};
  batches.run(progress, [&](const Batch& /*batch*/) {
    castRays(tree, solids, batchRays(),
             {views.distance(), views.point(), views.normal(), views.triangle(), views.body()});
  });
}

} // namespace octant
