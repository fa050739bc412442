#include "points/contacts.h"

#include "execution/reduce.h"
#include "points/contacts/walk.h"

namespace octant {
namespace {

/// Sums over the ends of contacts of n n^T, as in ContactSummary.
struct FabricSum {
  static constexpr int termCount = 6;

  Vec3d diagonal{0, 0, 0};
  Vec3d mixed{0, 0, 0};

  OCTANT_INLINE void add(Vec3d step, double weight) {
    const Vec3d weighted = step * weight;
    diagonal = diagonal + Vec3d{weighted.x * step.x, weighted.y * step.y, weighted.z * step.z};
    mixed = mixed + Vec3d{weighted.y * step.z, weighted.z * step.x, weighted.x * step.y};
  }

  OCTANT_INLINE FabricSum operator+(const FabricSum& other) const {
    return {diagonal + other.diagonal, mixed + other.mixed};
  }
  OCTANT_INLINE double operator[](int term) const {
    return term < 3 ? diagonal[term] : mixed[term - 3];
  }
};

struct Contacts {
  std::int32_t coordination = 0;
  std::int32_t candidateCount = 0;
  double maxOverlap = 0;

  OCTANT_INLINE void add(const Meeting& meeting) {
    candidateCount += meeting.count;
    if (meeting.touches) {
      coordination += meeting.count;
      maxOverlap = greater(maxOverlap, meeting.radiusSum - std::sqrt(meeting.squaredDistance));
    }
  }

  OCTANT_INLINE void store(const ContactResults<Span>& results, Index id) const {
    results.coordination[id] = coordination;
    results.candidateCount[id] = candidateCount;
    results.maxOverlap[id] = maxOverlap;
  }

  /// For a giant, whose results many threads add to.
  OCTANT_INLINE void commit(const ContactResults<Span>& results, Index id) const {
    atomic::add(results.coordination[id], coordination);
    atomic::add(results.candidateCount[id], candidateCount);
    // Doubles that are not negative are ordered as their bits are.
    atomic::raise(reinterpret_cast<std::uint64_t&>(results.maxOverlap[id]),
                  bitCast<std::uint64_t>(maxOverlap));
  }
};

struct TallyQuery {
  struct Tally {
    Contacts contacts;
    FabricSum fabric;
  };
  static constexpr bool creditsGiants = true;

  Span<const TreePoint> points;
  SpheresView spheres;
  ContactResults<Span> results;
  /// By packet.
  Span<FabricSum> fabrics;
  Span<const bool> summarized;

  OCTANT_INLINE bool isSummarized(Index id) const { return summarized.empty() || summarized[id]; }

  OCTANT_INLINE bool mayBeGiant(Index place) const {
    return spheres.dwarfs(spheres.radii[place], spheres.all.smallest);
  }

  OCTANT_INLINE static Tally start(Index /*place*/) { return {}; }

  OCTANT_INLINE static void add(Tally& tally, Index /*place*/, const Meeting& meeting) {
    tally.contacts.add(meeting);
    if (meeting.touches && meeting.squaredDistance >= std::numeric_limits<double>::min()) {
      const double ends = meeting.isGiant ? 2 : meeting.count;
      tally.fabric.add(meeting.step * (1 / std::sqrt(meeting.squaredDistance)), ends);
    }
  }

  OCTANT_INLINE void credit(const Meeting& meeting) const {
    if (meeting.isGiant) {
      Contacts contact;
      contact.add(meeting);
      contact.commit(results, points[meeting.run.first].id);
    }
  }

  OCTANT_INLINE void finish(const PerLane<Tally>& tallies, Index first, lanes::Mask segment) const {
    lanes::eachOf(segment, [&](int lane) {
      if (mayBeGiant(first + lane)) {
        tallies[lane].contacts.commit(results, points[first + lane].id);
      } else {
        tallies[lane].contacts.store(results, points[first + lane].id);
      }
    });
    const auto fabricOf = [&](int lane) {
      const bool isLeftOut =
          !summarized.empty() && (segment >> lane & 1) != 0 && !summarized[points[first + lane].id];
      return isLeftOut ? FabricSum() : tallies[lane].fabric;
    };
    const FabricSum sum =
        lanes::reduce(fabricOf, [](const FabricSum& a, const FabricSum& b) { return a + b; });
    lanes::once([&] { fabrics[first / lanes::width] = fabrics[first / lanes::width] + sum; });
  }
};

/// The points that are no spheres keep no answer, and giants start from nothing.
void clearResults(const PointTree& tree, const TallyQuery& query) {
  Device& device = tree.device();
  const auto clear = [&](auto values) {
    device.fillBytes(values.data(), 0xff, values.size() * sizeof(*values.data()));
  };
  if (query.spheres.all.count < tree.inputSize()) {
    clear(query.results.coordination);
    clear(query.results.candidateCount);
    clear(query.results.maxOverlap);
  }
  forEach(device, tree.size(), [=] OCTANT_HD(Index place) {
    if (query.spheres.radii[place] >= 0 && query.mayBeGiant(place)) {
      Contacts().store(query.results, query.points[place].id);
    }
  });
}

ContactSummary summarize(Device& device, const TallyQuery& query) {
  const auto coordination = query.results.coordination;
  const auto ends =
      reduceByGroup<IntegerSum>(device, coordination.size(), 1, [=] OCTANT_HD(Index id) {
        return Term<std::int64_t>{0, query.isSummarized(id) ? greater(coordination[id], 0) : 0};
      });
  const auto fabrics = query.fabrics;
  const auto packets = static_cast<Index>(fabrics.size());
  const std::vector<double> sums = download(sumByGroup(
      device, FabricSum::termCount * fabrics.size(), FabricSum::termCount, [=] OCTANT_HD(Index i) {
        return Term<double>{i / packets, fabrics[i % packets][static_cast<int>(i / packets)]};
      }));
  const auto isCounted = [=] OCTANT_HD(Index id) {
    return query.isSummarized(id) && coordination[id] >= 0;
  };
  return {query.summarized.empty() ? query.spheres.all.count
                                   : countIf(device, coordination.size(), isCounted),
          static_cast<std::uint64_t>(downloadOne(ends)),
          {sums[0], sums[1], sums[2]},
          {sums[3], sums[4], sums[5]}};
}

} // namespace

ContactSummary findContacts(const PointTree& tree, const ContactSearch& search,
                            const ContactResults<Span>& results, const Progress& progress) {
  const Spheres spheres(tree, search);
  auto fabrics = Buffer<FabricSum>::filled(tree.device(), divideUp(tree.size(), lanes::width), 0);
  const TallyQuery query{spheres.setup().points(), spheres.view(), results, fabrics.span(),
                         search.summarized};
  clearResults(tree, query);
  searchContacts(spheres, query, progress);
  return summarize(tree.device(), query);
}

ContactSummary findContacts(const PointTree& tree, const ContactSearch& search,
                            const ContactResults<Sink>& results, const Progress& progress) {
  Device& device = tree.device();
  const std::size_t size = tree.inputSize();
  ContactResults<Buffer> buffers{{device, size}, {device, size}, {device, size}};
  const ContactSummary summary = findContacts(
      tree, search,
      {buffers.coordination.span(), buffers.candidateCount.span(), buffers.maxOverlap.span()},
      progress);
  download(buffers.coordination, results.coordination);
  download(buffers.candidateCount, results.candidateCount);
  download(buffers.maxOverlap, results.maxOverlap);
  return summary;
}

} // namespace octant
