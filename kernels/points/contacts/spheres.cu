#include "points/contacts/spheres.h"

#include "execution/reduce.h"
#include "octree/build.h"

namespace octant {
namespace {

/// Holds the radii, though no point's own is its reach.
NeighborSearch checkedSearch(const PointTree& tree, const ContactSearch& contacts) {
  if (!Radii::isValid(contacts.gap)) {
    throw Error("The gap must be finite and not negative.");
  }
  NeighborSearch search;
  search.kind = NeighborSearch::Kind::Radius;
  search.radius = contacts.radius;
  search.radii = contacts.radii;
  search.pointRoundoff = contacts.pointRoundoff;
  search.radiusRoundoff = contacts.radiusRoundoff;
  search.period = contacts.period;
  checkPeriod(search.period);
  checkRadii(tree, search);
  return search;
}

Buffer<double> radiiByPlace(const SearchSetup& setup) {
  const auto points = setup.points();
  const Radii radii = setup.radii;
  return tabulate<double>(setup.tree().device(), points.size(), [=] OCTANT_HD(Index place) {
    const double radius = radii.of(points[place].id);
    // -0 would not be ordered as its bits are.
    return Radii::isValid(radius) ? std::fabs(radius) : +SpheresView::none;
  });
}

Buffer<RadiusRange::Total> rangesOfPiles(const PointTree& tree, Span<const double> radii) {
  if (!tree.hasPiles()) {
    return {};
  }
  const PointTreeView view = tree.view();
  return reduceByGroup<RadiusRange>(
      tree.device(), radii.size(), view.nodes.size(), [=] OCTANT_HD(Index place) {
        return Term<RadiusRange>{view.points[place].pile, RadiusRange::of(radii[place])};
      });
}

RadiusRange rangeOfAll(Device& device, Span<const double> radii) {
  const auto total =
      reduceByGroup<RadiusRange>(device, radii.size(), 1, [=] OCTANT_HD(Index place) {
        return Term<RadiusRange>{0, RadiusRange::of(radii[place])};
      });
  return downloadOne(total).range();
}

/// Also fills `holdsPile`, unless it is empty.
Buffer<double> boundNodes(const PointTree& tree, Span<const double> radii,
                          Span<const RadiusRange::Total> piles, Span<bool> holdsPile) {
  const auto nodes = tree.view().nodes;
  Buffer<double> buffer(tree.device(), nodes.size());
  const auto bounds = buffer.span();
  forEachNodeUpward(tree.device(), tree.generationEnds(), [=] OCTANT_HD(Index index) {
    const PointNode node = nodes[index];
    const Link link = node.firstPoints(0);
    double largest = node.isPile != 0 && piles[index].count > 0 ? piles[index].range().largest
                                                                : +SpheresView::none;
    for (Index below = link.first; below < link.end(); ++below) {
      largest = greater(largest, link.isLeaf() ? radii[below] : bounds[below]);
    }
    bounds[index] = largest;
    if (!holdsPile.empty()) {
      holdsPile[index] = node.isPile != 0;
      for (Index child = link.first; !link.isLeaf() && child < link.end(); ++child) {
        holdsPile[index] |= holdsPile[child];
      }
    }
  });
  return buffer;
}

} // namespace

Spheres::Spheres(const PointTree& tree, const ContactSearch& search)
    : setup_(tree, checkedSearch(tree, search)),
      gap_(search.gap),
      radii_(radiiByPlace(setup_)),
      piles_(rangesOfPiles(setup_.tree(), radii_.view())),
      holdsPile_(tree.device(), piles_.size()),
      largestBelow_(boundNodes(setup_.tree(), radii_.view(), piles_.view(), holdsPile_.span())),
      all_(rangeOfAll(tree.device(), radii_.view())) {
  checkReach(search.period, all_.largest + all_.second + gap_,
             "With the two largest radii and the gap, the reach");
}

SpheresView Spheres::view() const {
  return {radii_.view(), largestBelow_.view(), holdsPile_.view(), piles_.view(), all_, gap_};
}

} // namespace octant
