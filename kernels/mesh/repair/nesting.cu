// A shell takes its facing from the largest shell of its body that wholly encloses it, or from
// itself if there is none. Turning them together keeps a cavity a cavity.
//
// One ray from a shell meets all that might enclose it. They are tried from the largest down,
// each against samples from all over the shell.
#include "execution/reduce.h"
#include "mesh/crossings.h"
#include "mesh/repair/fabric.h"
#include "mesh/shell_bounds.h"

namespace octant::repair {
namespace {

/// Of a shell's diagonal: shells that touch count as nested, also after rounding to float.
constexpr double touchingTolerance = 1e-6;
constexpr Index facetsSampled = 256;

struct Inquiry {
  enum State : Index { Open, OnTrial, Settled };

  /// The enclosing shell under trial, and at the end the one found, or noIndex.
  Index candidate;
  Index state;
};

struct Nesting {
  SolidsView solids;
  Span<const double> volumes;
  Span<const Box> bounds;

  OCTANT_INLINE bool isLarger(Index a, Index b) const {
    const double first = std::fabs(volumes[a]);
    const double second = std::fabs(volumes[b]);
    return first != second ? first > second : a < b;
  }

  OCTANT_INLINE double toleranceOf(Index shell) const {
    return touchingTolerance * length(bounds[shell].size());
  }

  OCTANT_INLINE bool canBeSampled(Index facet) const {
    return !solids.surface.facets[facet].idle() &&
           cornersOf(solids.vertices, solids.surface.facets[facet].corners).hasArea();
  }

  /// Calls `visit(shell, sign)` for the crossings of a ray from near one corner of a facet, just
  /// inside the facet's shell.
  template <class Visit>
  OCTANT_INLINE void probe(Index facet, int corner, Visit visit) const {
    const Index shell = solids.surface.facets[facet].shell();
    const Corners corners = cornersOf(solids.vertices, solids.surface.facets[facet].corners);
    const Vec3d vertex = solids.vertices[solids.surface.facets[facet].corners[corner]];
    const Corners spokes = corners.relativeTo(vertex);
    const double depth = greater(toleranceOf(shell), 8 * doubleRoundoff * largestMagnitude(vertex));
    const Vec3d point =
        vertex + ((spokes.a + spokes.b + spokes.c) * 0.01 +
                  normalized(corners.normal()) * (volumes[shell] < 0 ? depth : -depth));
    forEachCrossing(
        solids, {point, oddDirection() * 2.0}, {0, infinity},
        [&](Index other, Piercing crossing, Index /*place*/) { visit(other, crossing.sign); });
  }

  /// The largest shell below `tried` that might enclose the facet's shell.
  OCTANT_INLINE Index nextCandidate(Index facet, Index tried) const {
    const Index shell = solids.surface.facets[facet].shell();
    Index best = noIndex;
    probe(facet, 0, [&](Index other, int /*sign*/) {
      if (solids.shells[other].body == solids.shells[shell].body && isLarger(other, shell) &&
          (tried == noIndex || isLarger(tried, other)) &&
          (best == noIndex || isLarger(other, best)) &&
          bounds[other].widened(toleranceOf(other)).contains(bounds[shell])) {
        best = other;
      }
    });
    return best;
  }

  OCTANT_INLINE bool encloses(Index shell, Index facet, int corner) const {
    int winding = 0;
    probe(facet, corner, [&](Index other, int sign) { winding += other == shell ? sign : 0; });
    return winding != 0;
  }
};

/// The signed volume of each shell with its caps.
Buffer<double> measureShells(Device& device, const SolidsView& solids, Span<const Box> bounds) {
  return sumByGroup(device, solids.facetsAndCaps(), bounds.size(), [=] OCTANT_HD(Index i) {
    const Facet facet = solids.facetOrCap(i);
    return Term<double>{facet.shell(), solids.coneVolume(facet, bounds[facet.shell()].center())};
  });
}

Buffer<Inquiry> findEnclosingShells(Device& device, const Nesting& nesting) {
  const auto facets = nesting.solids.surface.facets;
  const std::size_t shellCount = nesting.volumes.size();
  auto firstBuffer = Buffer<Index>::filled(device, shellCount, 0xff);
  const auto firstFacets = firstBuffer.span();
  const auto sizeBuffer =
      reduceByGroup<IntegerSum>(device, facets.size(), shellCount, [=] OCTANT_HD(Index facet) {
        if (nesting.canBeSampled(facet)) {
          atomic::lower(firstFacets[facets[facet].shell()], facet);
        }
        return Term<std::int64_t>{facets[facet].shell(), 1};
      });
  const auto sizes = sizeBuffer.view();

  auto inquiryBuffer = tabulate<Inquiry>(device, shellCount, [=] OCTANT_HD(Index shell) {
    const bool matters = nesting.volumes[shell] != 0 && firstFacets[shell] != noIndex;
    return Inquiry{noIndex, matters ? Inquiry::Open : Inquiry::Settled};
  });
  const auto inquiries = inquiryBuffer.span();
  const auto isOpen = [=] OCTANT_HD(Index shell) {
    return inquiries[shell].state == Inquiry::Open;
  };
  while (countIf(device, shellCount, isOpen) > 0) {
    forEach(device, shellCount, [=] OCTANT_HD(Index shell) {
      Inquiry& inquiry = inquiries[shell];
      if (inquiry.state == Inquiry::Open) {
        inquiry.candidate = nesting.nextCandidate(firstFacets[shell], inquiry.candidate);
      }
      const bool onTrial = inquiry.state == Inquiry::Open && inquiry.candidate != noIndex;
      inquiry.state = onTrial ? Inquiry::OnTrial : Inquiry::Settled;
    });
    forEach(device, 3 * facets.size(), [=] OCTANT_HD(Index i) {
      const Index facet = i / 3;
      const Index shell = facets[facet].shell();
      Inquiry& inquiry = inquiries[shell];
      if (atomic::load(inquiry.state) == Inquiry::OnTrial &&
          (facet - firstFacets[shell]) % divideUp(sizes[shell], facetsSampled) == 0 &&
          nesting.canBeSampled(facet) &&
          !nesting.encloses(inquiry.candidate, facet, static_cast<int>(i % 3))) {
        atomic::store(inquiry.state, Index{Inquiry::Open});
      }
    });
  }
  return inquiryBuffer;
}

void faceOutward(Device& device, const Nesting& nesting, Span<Shell> shells) {
  const auto volumes = nesting.volumes;
  if (countIf(device, shells.size(), [=] OCTANT_HD(Index shell) { return volumes[shell] < 0; }) ==
      0) {
    return;
  }
  const Buffer<Inquiry> inquiryBuffer = findEnclosingShells(device, nesting);
  const auto inquiries = inquiryBuffer.view();
  forEach(device, shells.size(), [=] OCTANT_HD(Index shell) {
    const Index outermost =
        inquiries[shell].candidate != noIndex ? inquiries[shell].candidate : shell;
    shells[shell].facing = volumes[outermost] < 0 ? -1 : 1;
  });
}

void boundBodies(Device& device, const Nesting& nesting, Span<Body> bodies) {
  const auto shells = nesting.solids.shells;
  const auto boundsBuffer =
      reduceByGroup<BoxUnion>(device, shells.size(), bodies.size(), [=] OCTANT_HD(Index shell) {
        return Term<Box>{shells[shell].body, nesting.bounds[shell]};
      });
  const auto bounds = boundsBuffer.view();
  forEach(device, bodies.size(), [=] OCTANT_HD(Index body) {
    bodies[body].bounds = bodies[body].firstTriangle != noIndex ? bounds[body].box() : Box::none();
  });
}

} // namespace

void nestShells(const TriangleTree& tree, Solids& solids) {
  Device& device = tree.device();
  const Buffer<Box> bounds = boundsOfShells(tree, solids);
  const Buffer<double> volumes = measureShells(device, solids.view(tree), bounds.view());
  const Nesting nesting{solids.view(tree), volumes.view(), bounds.view()};
  faceOutward(device, nesting, solids.shells.span());
  boundBodies(device, nesting, solids.bodies.span());
}

} // namespace octant::repair
