// Each body's area, volume and kind, and its rank in the ownership of space.
#include <numeric>

#include "execution/reduce.h"
#include "mesh/crossings.h"
#include "mesh/repair/fabric.h"

namespace octant::repair {
namespace {

/// Shells of one body that overlap are a union, and only the union's boundary bounds its volume.
/// Each of their facets is therefore weighed by the share of it that is not buried.
struct Burial {
  SolidsView solids;
  double roundoff;

  OCTANT_INLINE Index facetCount() const {
    return static_cast<Index>(solids.surface.facets.size() + solids.caps.surface.facets.size());
  }

  /// The caps follow the facets.
  OCTANT_INLINE Facet facet(Index i) const {
    const Span<const Facet> own = solids.surface.facets;
    return i < own.size() ? own[i] : solids.caps.surface.facets[i - own.size()];
  }

  /// At sample `number` of an even sequence over the facet. Facets that coincide share a weight.
  OCTANT_INLINE double weightAt(const Facet& facet, Index number) const {
    const auto fraction = [](double value) { return value - std::floor(value); };
    double u = fraction(0.3183 + number * 0.7548776662466927);
    double v = fraction(0.3466 + number * 0.5698402909980532);
    if (u + v > 1) {
      u = 1 - u;
      v = 1 - v;
    }
    const Corners at = cornersOf(solids.vertices, facet.corners);
    const Vec3d point = at.a + (at.b - at.a) * u + (at.c - at.a) * v;
    const auto [inFront, behind] = windingsAcross(solids, facet, point, roundoff);
    return behind == inFront
               ? 1
               : ((behind > 0 ? 1. : 0.) - (inFront > 0 ? 1. : 0.)) / (behind - inFront);
  }
};

constexpr Index unitWeight = 720;

struct BuriedShares {
  /// By facet, in units of 1 / (unitWeight * samplesEach).
  Buffer<Index> amounts;
  Index samplesEach = 1;
};

BuriedShares sampleBurial(Device& device, const Burial& burial, Span<const Index> shellCounts,
                          Index samples) {
  const auto suspectBuffer = selectIndices(device, burial.facetCount(), [=] OCTANT_HD(Index i) {
    const Shell shell = burial.solids.shells[burial.facet(i).shell()];
    return !burial.facet(i).idle() && !shell.inSheet && shellCounts[shell.body] > 1;
  });
  if (suspectBuffer.empty()) {
    return {};
  }
  const auto suspects = suspectBuffer.view();
  const auto each = static_cast<Index>(divideUp(samples, suspects.size()));
  BuriedShares shares{Buffer<Index>::filled(device, burial.facetCount(), 0), each};
  const auto amounts = shares.amounts.span();
  forEachLong(device, suspects.size() * each, [=] OCTANT_HD(Index sample) {
    const Index i = suspects[sample / each];
    const double weight = burial.weightAt(burial.facet(i), sample);
    if (weight != 1) {
      atomic::add(amounts[i], static_cast<Index>(std::rint((1 - weight) * unitWeight)));
    }
  });
  return shares;
}

bool isAnyShellCut(Device& device, const Burial& burial, const BuriedShares& shares) {
  const auto amounts = shares.amounts.view();
  const Index whole = unitWeight * shares.samplesEach;
  auto buriedBuffer = Buffer<Index>::filled(device, burial.solids.shells.size(), 0);
  const auto isBuriedSomewhere = buriedBuffer.span();
  forEach(device, amounts.size(), [=] OCTANT_HD(Index i) {
    atomic::raise(isBuriedSomewhere[burial.facet(i).shell()], amounts[i] != 0 ? 1U : 0U);
  });
  return countIf(device, amounts.size(), [=] OCTANT_HD(Index i) {
           const Facet facet = burial.facet(i);
           return isBuriedSomewhere[facet.shell()] != 0 && amounts[i] != whole && !facet.idle();
         }) > 0;
}

/// A few samples settle the usual case, in which no shell cuts another.
BuriedShares findBuriedShares(Device& device, const Burial& burial) {
  const auto shells = burial.solids.shells;
  auto countBuffer = Buffer<Index>::filled(device, burial.solids.bodies.size(), 0);
  const auto shellCounts = countBuffer.span();
  forEach(device, shells.size(),
          [=] OCTANT_HD(Index shell) { atomic::add(shellCounts[shells[shell].body], 1U); });

  constexpr Index fewSamples = 1U << 11;
  constexpr Index manySamples = 1U << 17;
  BuriedShares shares = sampleBurial(device, burial, shellCounts, fewSamples);
  if (!shares.amounts.empty() && shares.amounts.size() < manySamples &&
      isAnyShellCut(device, burial, shares)) {
    return sampleBurial(device, burial, shellCounts, manySamples);
  }
  return shares;
}

void measureVolumes(Device& device, const Burial& burial, Span<Body> bodies) {
  const BuriedShares shares =
      burial.solids.shells.size() > 1 ? findBuriedShares(device, burial) : BuriedShares{};
  const auto amounts = shares.amounts.view();
  const double whole = static_cast<double>(unitWeight) * shares.samplesEach;
  const auto volumeBuffer =
      sumByGroup(device, burial.facetCount(), bodies.size(), [=] OCTANT_HD(Index i) {
        const Facet facet = burial.facet(i);
        const Shell shell = burial.solids.shells[facet.shell()];
        if (facet.idle() || shell.inSheet) {
          return Term<double>{noIndex, 0};
        }
        const Corners corners = cornersOf(burial.solids.vertices, facet.corners);
        const double weight = shell.facing * (amounts.empty() ? 1 : 1 - amounts[i] / whole);
        return Term<double>{
            shell.body,
            weight * corners.relativeTo(bodies[shell.body].bounds.center()).determinant()};
      });
  const auto volumes = volumeBuffer.view();
  forEach(device, bodies.size(),
          [=] OCTANT_HD(Index body) { bodies[body].volume = greater(volumes[body] / 6, 0.); });
}

/// Congruent bodies tie, although rounding has made their volumes differ.
void rankByVolume(std::vector<Body>& bodies, double roundoff) {
  std::vector<Index> order(bodies.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return bodies[a].volume < bodies[b].volume; });
  for (auto first = order.begin(); first != order.end();) {
    const Body& least = bodies[*first];
    const double reach =
        greater(largestMagnitude(least.bounds.low), largestMagnitude(least.bounds.high));
    const double blur =
        least.volume > 0 ? lesser(roundoff * reach * least.area, least.volume / 1e3) : 0;
    const double limit = least.volume * (1 + 1e-6) + blur;
    const auto last = std::find_if(first + 1, order.end(),
                                   [&](Index body) { return bodies[body].volume > limit; });
    std::sort(first, last);
    first = last;
  }
  for (Index rank = 0; rank < order.size(); ++rank) {
    bodies[order[rank]].rank = rank;
  }
}

} // namespace

void measureBodies(const TriangleTree& tree, Solids& solids) {
  Device& device = tree.device();
  measureVolumes(device, {solids.view(tree), tree.roundoff()}, solids.bodies.span());
  std::vector<Body> bodies = download(solids.bodies);
  for (const Body& body : bodies) {
    solids.solidCount += body.kind == Body::Kind::Solid ? 1 : 0;
    solids.sheetCount += body.kind == Body::Kind::Sheet ? 1 : 0;
    solids.bounds = body.firstTriangle != noIndex ? solids.bounds.with(body.bounds) : solids.bounds;
  }
  if (bodies.size() > 1) {
    rankByVolume(bodies, tree.roundoff());
    upload(device, sourceOf(bodies), 0, solids.bodies.span());
  }
}

} // namespace octant::repair
