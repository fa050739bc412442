// Shells of one body that overlap are a union, and only the union's boundary bounds its volume. How
// much of each facet is on that boundary is found by probing it at sample points.
#include "execution/reduce.h"
#include "mesh/crossings.h"
#include "mesh/repair/fabric.h"

namespace octant::repair {
namespace {

/// A sample's weight is 1, 0, or shared among facets that coincide. This makes it a whole number.
constexpr std::int64_t wholeWeight = 720;

/// At sample `number` of an even sequence over the facet.
OCTANT_INLINE std::int64_t weightAt(const SolidsView& solids, const Facet& facet, Index number,
                                    double roundoff) {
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
  const int insideStep = (behind > 0 ? 1 : 0) - (inFront > 0 ? 1 : 0);
  return behind == inFront ? wholeWeight : wholeWeight * insideStep / (behind - inFront);
}

struct WeightSum {
  std::int64_t weight, samples;

  using Value = WeightSum;
  using Total = WeightSum;

  OCTANT_INLINE double mean() const {
    return samples > 0 ? static_cast<double>(weight) / static_cast<double>(wholeWeight * samples)
                       : 1;
  }

  OCTANT_INLINE static WeightSum identity() { return {0, 0}; }
  OCTANT_INLINE static WeightSum merge(WeightSum a, WeightSum b) {
    return {a.weight + b.weight, a.samples + b.samples};
  }
  OCTANT_INLINE static void commit(WeightSum& total, WeightSum value) {
    atomic::add(total.weight, value.weight);
    atomic::add(total.samples, value.samples);
  }
};

/// Probes facet i at `samplesOf(i)` points, and sums their weights by facet or by shell.
template <class SamplesOf>
Buffer<WeightSum> probe(Device& device, const SolidsView& solids, double roundoff, bool byShell,
                        SamplesOf samplesOf) {
  const Buffer<Index> facetBuffer = selectIndices(device, solids.facetsAndCaps(), samplesOf);
  const auto facets = facetBuffer.view();
  Buffer<std::int64_t> weightBuffer(device, facets.size());
  const auto weights = weightBuffer.span();
  forEachLong(device, facets.size(), [=] OCTANT_HD(Index sample) {
    tuned([&] {
      weights[sample] = weightAt(solids, solids.facetOrCap(facets[sample]), sample, roundoff);
    });
  });
  return reduceByGroup<WeightSum>(
      device, facets.size(), byShell ? solids.shells.size() : solids.facetsAndCaps(),
      [=] OCTANT_HD(Index sample) {
        const Index facet = facets[sample];
        return Term<WeightSum>{byShell ? solids.facetOrCap(facet).shell() : facet,
                               {weights[sample], 1}};
      });
}

/// By shell, its number of bounding facets if its body has other shells, and else 0.
Buffer<std::int64_t> countSuspects(Device& device, const SolidsView& solids) {
  const auto shellBuffer = reduceByGroup<IntegerSum>(
      device, solids.shells.size(), solids.bodies.size(), [=] OCTANT_HD(Index shell) {
        return Term<std::int64_t>{solids.shells[shell].body, 1};
      });
  const auto shellCounts = shellBuffer.view();
  return reduceByGroup<IntegerSum>(
      device, solids.facetsAndCaps(), solids.shells.size(), [=] OCTANT_HD(Index i) {
        const Facet facet = solids.facetOrCap(i);
        const Shell shell = solids.shells[facet.shell()];
        const bool isSuspect = !facet.idle() && !shell.inSheet && shellCounts[shell.body] > 1;
        return Term<std::int64_t>{facet.shell(), isSuspect ? 1 : 0};
      });
}

} // namespace

Buffer<double> findExposedShares(const TriangleTree& tree, Solids& solids) {
  Device& device = tree.device();
  const SolidsView view = solids.view(tree);
  if (view.shells.size() < 2) {
    return {};
  }
  const Buffer<std::int64_t> sizeBuffer = countSuspects(device, view);
  const auto sizes = sizeBuffer.view();
  const Index suspects =
      countIf(device, sizes.size(), [=] OCTANT_HD(Index shell) { return sizes[shell] > 0; });
  if (suspects == 0) {
    return {};
  }

  // A few samples settle the usual case, in which each shell is clear or wholly buried.
  const double few = greater(32., 2048. / suspects);
  const auto byShellBuffer =
      probe(device, view, tree.roundoff(), true, [=] OCTANT_HD(Index i) -> Index {
        const Facet facet = view.facetOrCap(i);
        const auto size = static_cast<double>(sizes[facet.shell()]);
        const double dither = 0.6180339887498949 * i;
        return facet.idle() || size == 0
                   ? 0
                   : static_cast<Index>(few / size + (dither - std::floor(dither)));
      });
  const auto byShell = byShellBuffer.view();
  const auto bodies = solids.bodies.span();
  forEach(device, byShell.size(), [=] OCTANT_HD(Index shell) {
    if (byShell[shell].mean() != 0 && byShell[shell].mean() != 1) {
      atomic::store(bodies[view.shells[shell].body].hasCutShells, 1U);
    }
  });

  const auto isInCutBody = [=] OCTANT_HD(Index shell) {
    return sizes[shell] > 0 && bodies[view.shells[shell].body].hasCutShells != 0;
  };
  const Index cut = countIf(device, sizes.size(), isInCutBody);
  const std::size_t many = greater(1U << 10, (1U << 17) / greater(cut, 1U));
  const auto byFacetBuffer =
      cut == 0 ? Buffer<WeightSum>()
               : probe(device, view, tree.roundoff(), false, [=] OCTANT_HD(Index i) {
                   const Facet facet = view.facetOrCap(i);
                   return facet.idle() || !isInCutBody(facet.shell())
                              ? 0
                              : divideUp(many, sizes[facet.shell()]);
                 });
  const auto byFacet = byFacetBuffer.view();
  return tabulate<double>(device, view.facetsAndCaps(), [=] OCTANT_HD(Index i) {
    const Index shell = view.facetOrCap(i).shell();
    return isInCutBody(shell) ? byFacet[i].mean() : byShell[shell].mean();
  });
}

} // namespace octant::repair
