// A contact belongs to the sphere that the other dwarfs, and else to the one with the lower id.
#include <optional>

#include "points/contacts/walk.h"
#include "points/search/pairs.h"

namespace octant {
namespace {

struct NetworkQuery {
  using Tally = std::uint64_t;
  static constexpr bool creditsGiants = false;

  Span<const TreePoint> points;
  Span<const double> radii;
  PairWriter writer;

  OCTANT_INLINE Tally start(Index place) const { return writer.start(place); }

  OCTANT_INLINE void add(Tally& cursor, Index place, const Meeting& meeting) const {
    const Index own = points[place].id;
    for (Index other = meeting.run.first; meeting.touches && other < meeting.run.end(); ++other) {
      if (radii[other] >= 0 && (meeting.isGiant || own < points[other].id)) {
        writer.add(cursor, own, points[other].id);
      }
    }
  }

  OCTANT_INLINE void finish(const PerLane<Tally>& cursors, Index first, lanes::Mask segment) const {
    lanes::eachOf(segment, [&](int lane) { writer.finish(cursors[lane], first + lane); });
  }
};

} // namespace

Buffer<NeighborPair> contactNetwork(const PointTree& tree, const ContactSearch& search,
                                    const std::function<void(std::size_t pairs)>& admit,
                                    const Progress& progress) {
  ContactSearch touching = search;
  touching.gap = 0;
  std::optional<Spheres> spheres(std::in_place, tree, touching);
  return collectPairs(tree, admit, [&](const PairWriter& writer) {
    searchContacts(*spheres, NetworkQuery{spheres->setup().points(), spheres->view().radii, writer},
                   writer.share(progress));
    // Sorting the pairs needs the room.
    if (!writer.isCounting()) {
      spheres.reset();
    }
  });
}

} // namespace octant
