#include "points/interpolate.h"

#include "execution/reduce.h"
#include "points/search/neighborhood.h"

namespace octant {
namespace {

/// The channels that share a search: their sums stay in registers.
constexpr int widestPass = 6;

/// Scattered queries share more of their walks if there are more of them in a batch.
constexpr std::size_t batchSize = std::size_t{1} << 22;

/// The weight at the squared distance `far` over that at `near`, for all but the usual Shepard.
OCTANT_RARE double weightRatio(bool isShepard, double exponent, double near, double far) {
  return std::exp(exponent * (isShepard ? std::log(near / far) : near - far));
}

/// `reach` is the distance over the radius.
OCTANT_INLINE double splineAt(double reach) {
  const auto term = [&](double knot) {
    const double gap = greater(knot - 3 * reach, 0.);
    return gap * squared(squared(gap));
  };
  // The floor leaves a mean to neighbours that are all at the radius.
  return term(3) - 6 * term(2) + 15 * term(1) + 0x1p-200;
}

/// Shepard's and Gauss's weights are kept relative to the nearest neighbour's so far. So they
/// neither overflow nor vanish, at any scale, and a query on a point is no special case.
struct WeightedSums {
  struct Tally {
    Neighbor nearest;
    double inverseSquaredRadius;
    double weight;
    double sums[widestPass];
  };

  Span<const TreePoint> points;
  Probes probes;
  Weighting weighting;
  int width;
  /// By place, `width` each. See sumPiles.
  Span<const double> values;
  /// Channel by channel, and then by query.
  Span<double> results;
  Span<std::int32_t> nearestIds;

  OCTANT_INLINE static Tally start(Index /*probe*/, double radius) {
    return {Neighbor::none(), radius > 0 ? 1 / squared(radius) : 0, 0, {}};
  }

  OCTANT_INLINE double ratioOf(const Tally& tally, double near, double far) const {
    const bool isShepard = weighting.kind == Weighting::Kind::Shepard;
    if (near == far || far == infinity) {
      return near == far ? 1 : 0;
    }
    if (isShepard && weighting.power == 2) {
      return near / far;
    }
    const double exponent =
        isShepard ? weighting.power / 2 : squared(weighting.sharpness) * tally.inverseSquaredRadius;
    return weightRatio(isShepard, exponent, near, far);
  }

  OCTANT_INLINE void add(Tally& tally, Index /*probe*/, Link run, double squaredDistance) const {
    const double nearest = tally.nearest.squaredDistance;
    if (squaredDistance <= nearest) {
      tally.nearest = lesser(tally.nearest, {squaredDistance, points[run.first].id});
    }
    double ofEarlier = 1;
    double ofThis = 1;
    if (weighting.kind == Weighting::Kind::Spline) {
      ofThis = splineAt(std::sqrt(squaredDistance * tally.inverseSquaredRadius));
    } else {
      const double ratio =
          ratioOf(tally, lesser(nearest, squaredDistance), greater(nearest, squaredDistance));
      ofEarlier = squaredDistance < nearest ? ratio : 1;
      ofThis = squaredDistance < nearest ? 1 : ratio;
    }
    if (ofThis == 0) {
      return;
    }
    tally.weight = tally.weight * ofEarlier + ofThis * run.count();
    const std::size_t row = std::size_t{run.first} * width;
    OCTANT_UNROLL
    for (int channel = 0; channel < widestPass; ++channel) {
      if (channel < width) {
        double& sum = tally.sums[channel];
        sum = (ofEarlier > 0 ? sum * ofEarlier : 0) + ofThis * values[row + channel];
      }
    }
  }

  OCTANT_INLINE double divisorOf(const Tally& tally, double radius) const {
    if (weighting.isNormalized || tally.weight == 0) {
      return tally.weight;
    }
    const double length = radius > 0 ? radius / 3 : notANumber;
    return squared(length) * (weighting.dimensions == 2 ? 478 * pi / 7 : 120 * pi * length);
  }

  OCTANT_INLINE void finish(const Tally& tally, Index probe, double radius) const {
    const Index id = probes[probe].id;
    nearestIds[id] = static_cast<std::int32_t>(tally.nearest.id);
    const double scale = 1 / divisorOf(tally, radius);
    OCTANT_UNROLL
    for (int channel = 0; channel < widestPass; ++channel) {
      if (channel < width) {
        // Without a neighbour this is 0 times infinity.
        results[channel * nearestIds.size() + id] = tally.sums[channel] * scale;
      }
    }
  }
};

/// By place, the values of `width` channels each.
Buffer<double> loadValues(const PointTree& tree, const Channel* channels, int width) {
  Buffer<double> valueBuffer(tree.device(), std::size_t{tree.size()} * width);
  const auto values = valueBuffer.span();
  const auto points = tree.view().points;
  for (int channel = 0; channel < width; ++channel) {
    const Resident resident(tree.device(), channels[channel].values);
    const auto byId = resident.view();
    forEach(tree.device(), points.size(), [=] OCTANT_HD(std::size_t place) {
      values[place * width + channel] = byId[points[place].id];
    });
  }
  return valueBuffer;
}

Index largestPile(const PointTree& tree) {
  const PointTreeView view = tree.view();
  const auto largest =
      reduceByGroup<LargestMagnitude>(tree.device(), tree.size(), 1, [=] OCTANT_HD(Index place) {
        const Index pile = view.points[place].pile;
        return Term<double>{0, pile != noIndex ? view.nodes[pile].link.count() : 1.};
      });
  return static_cast<Index>(bitCast<double>(downloadOne(largest)));
}

/// A search by radius hands over a pile as one run, so its first point gets the sums of all.
void sumPiles(const PointTree& tree, Index largest, Span<double> values, int width) {
  const PointTreeView view = tree.view();
  for (Index stride = 1; stride < largest; stride *= 2) {
    forEach(tree.device(), tree.size(), [=] OCTANT_HD(std::size_t place) {
      const Index pile = view.points[place].pile;
      if (pile == noIndex) {
        return;
      }
      const Link run = view.nodes[pile].link;
      if (((place - run.first) & (2 * stride - 1)) == 0 && place + stride < run.end()) {
        for (int channel = 0; channel < width; ++channel) {
          values[place * width + channel] += values[(place + stride) * width + channel];
        }
      }
    });
  }
}

struct Pass {
  std::size_t firstChannel;
  int width;
  Buffer<double> values;
};

/// There is always one, which finds the nearest.
std::vector<Pass> planPasses(const PointTree& tree, const NeighborSearch& search,
                             const std::vector<Channel>& channels) {
  const Index pileSize = search.kind == NeighborSearch::Kind::Radius ? largestPile(tree) : 1;
  std::vector<Pass> passes;
  for (std::size_t first = 0; first < channels.size() || first == 0; first += widestPass) {
    const auto width = static_cast<int>(lesser<std::size_t>(channels.size() - first, widestPass));
    passes.push_back({first, width, loadValues(tree, channels.data() + first, width)});
    sumPiles(tree, pileSize, passes.back().values.span(), width);
  }
  return passes;
}

} // namespace

void interpolate(const PointTree& tree, const NeighborSearch& search, const Weighting& weighting,
                 const PointSource& queries, const std::vector<Channel>& channels,
                 const Sink<std::int32_t>& nearestId, const Progress& progress) {
  Device& device = tree.device();
  const Neighborhoods neighborhoods(tree, search);
  const std::vector<Pass> passes = planPasses(tree, search, channels);
  std::vector<Sink<double>> sinks(channels.size());
  std::transform(channels.begin(), channels.end(), sinks.begin(),
                 [](const Channel& channel) { return channel.result; });

  Batches batches(device, sizeOf(queries), batchSize);
  const auto points = streamPoints(batches, queries);
  const auto results = batches.outputs(sinks);
  const auto ids = batches.output(nearestId);
  batches.run(progress, [&](const Batch& batch) {
    const Buffer<TreePoint> probes =
        tree.size() > 0 ? sortProbes(device, points()) : Buffer<TreePoint>();
    if (probes.size() < batch.count) {
      // The queries that are skipped keep these bytes, which read as NaN and -1.
      device.fillBytes(results().data(), 0xff, results().size() * sizeof(double));
      device.fillBytes(ids().data(), 0xff, ids().size() * sizeof(std::int32_t));
    }
    for (std::size_t number = 0; number < passes.size() && !probes.empty(); ++number) {
      const Pass& pass = passes[number];
      const WeightedSums sums{
          tree.view().points,
          probes.view(),
          weighting,
          pass.width,
          pass.values.view(),
          results().slice(pass.firstChannel * batch.count, pass.width * batch.count),
          ids()};
      neighborhoods.reduce(probes.view(), sums, portionOf(batch.progress, number, passes.size()));
    }
  });
}

} // namespace octant
