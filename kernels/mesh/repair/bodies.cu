// Each body's volume, and its rank in the ownership of space.
#include <numeric>

#include "execution/reduce.h"
#include "mesh/repair/fabric.h"

namespace octant::repair {
namespace {

/// Congruent bodies tie, although rounding or sampling has made their volumes differ.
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
    const auto isLarger = [&](Index body) {
      const bool isSampled = least.hasCutShells != 0 && bodies[body].hasCutShells != 0;
      return bodies[body].volume > least.volume * (isSampled ? 1 + 2e-3 : 1 + 1e-6) + blur;
    };
    const auto last = std::find_if(first + 1, order.end(), isLarger);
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
  const Buffer<double> shareBuffer = findExposedShares(tree, solids);
  const auto shares = shareBuffer.view();
  const SolidsView view = solids.view(tree);
  const Buffer<double> volumeBuffer =
      sumByGroup(device, view.facetsAndCaps(), view.bodies.size(), [=] OCTANT_HD(Index i) {
        const Facet facet = view.facetOrCap(i);
        const Shell shell = view.shells[facet.shell()];
        const double cone = view.coneVolume(facet, view.bodies[shell.body].bounds.center());
        return Term<double>{shell.body, cone * shell.facing * (shares.empty() ? 1 : shares[i])};
      });
  const auto volumes = volumeBuffer.view();
  const auto measured = solids.bodies.span();
  forEach(device, measured.size(),
          [=] OCTANT_HD(Index body) { measured[body].volume = greater(volumes[body], 0.); });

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
