// From passages to lengths, transmission and absorbed energy. Include it from .cu files only.
#pragma once

#include "execution/atomic.h"
#include "rays/passage.h"
#include "rays/path_length.h"

namespace octant {

/// The device's side of PathGauge, for one batch.
struct PathMeter {
  /// Sums are in fixed point. Each is spread over several tallies, which spares the atomics a
  /// queue.
  struct Tallies {
    Span<std::uint64_t> counts;
    Index copies;

    OCTANT_INLINE void add(Index item, Index ray, std::uint64_t amount) const {
      atomic::add(counts[std::size_t{item} * copies + (ray & (copies - 1))], amount);
    }
  };

  Span<const Index> materials;
  /// They sum to 1.
  Span<const double> bandWeights;
  Span<const double> coefficients;

  Index rayCount;
  /// Those by material or band have `rayCount` values of each in turn.
  Span<double> lengths, lengthsByMaterial, transmissions, transmissionsByBand;

  Span<Index> missingMaterial;
  Tallies stretchCount;
  /// By body, and last the whole beam's. Empty if not wanted.
  Tallies energies;

  /// `energy` is the ray's, in the units of `energies`.
  OCTANT_INLINE void measure(Index id, const Ray& ray, const Passage& passage,
                             double energy) const {
    const double speed = ray.isValid() ? length(ray.direction) : notANumber;
    for (std::size_t place = id; place < lengthsByMaterial.size(); place += rayCount) {
      lengthsByMaterial[place] = 0 * speed;
    }
    double total = 0 * speed;
    Index stretches = 0;
    passage.forEachStretch([&](Index body, Interval range, double& absorbed) {
      const double length = (range.to - range.from) * speed;
      total += length;
      ++stretches;
      absorbed = 0;
      if (!lengthsByMaterial.empty()) {
        lengthsByMaterial[std::size_t{materialOf(body)} * rayCount + id] += length;
      }
      if (!bandWeights.empty() && std::isnan(coefficientOf(body, 0))) {
        atomic::lower(missingMaterial[0], materialOf(body));
      }
    });
    if (!lengths.empty()) {
      lengths[id] = total;
    }
    if (stretches > 0) {
      stretchCount.add(0, id, stretches);
    }
    if (!bandWeights.empty()) {
      attenuate(id, speed, passage);
    }
    if (!energies.counts.empty() && ray.isValid()) {
      depositEnergy(id, passage, energy);
    }
  }

private:
  OCTANT_INLINE Index materialOf(Index body) const {
    return materials.empty() ? 0 : materials[body];
  }

  OCTANT_INLINE double coefficientOf(Index body, Index band) const {
    return coefficients[materialOf(body) * bandWeights.size() + band];
  }

  /// Leaves each stretch's number at the share of the ray's energy that it absorbs, if that is
  /// wanted.
  OCTANT_INLINE void attenuate(Index id, double speed, const Passage& passage) const {
    const bool followsEnergy = !energies.counts.empty();
    double transmitted = 0;
    double totalWeight = 0;
    for (Index band = 0; band < bandWeights.size(); ++band) {
      const double weight = bandWeights[band];
      double depth = 0 * speed;
      double left = 1;
      passage.forEachStretch([&](Index body, Interval range, double& absorbed) {
        depth += coefficientOf(body, band) * ((range.to - range.from) * speed);
        if (followsEnergy) {
          const double before = left;
          left = std::exp(-depth);
          absorbed += weight * (before - left);
        }
      });
      left = (followsEnergy && depth > 0) || depth == 0 ? left : std::exp(-depth);
      transmitted += weight * left;
      totalWeight += weight;
      if (!transmissionsByBand.empty()) {
        transmissionsByBand[std::size_t{band} * rayCount + id] = left;
      }
    }
    if (!transmissions.empty()) {
      // The weights' sum is 1 but for rounding, which must not show where nothing is in the way.
      transmissions[id] = transmitted / totalWeight;
    }
  }

  OCTANT_INLINE void depositEnergy(Index id, const Passage& passage, double energy) const {
    const auto deposit = [&](Index item, double share) {
      if (share > 0) {
        energies.add(item, id, static_cast<std::uint64_t>(std::rint(share * energy)));
      }
    };
    passage.forEachStretch([&](Index body, Interval, double absorbed) { deposit(body, absorbed); });
    deposit(static_cast<Index>(energies.counts.size() / energies.copies) - 1, 1);
  }
};

/// Holds the tables and the totals on the device, and streams the results.
class PathGauge {
public:
  /// `media` and `results` are checked, and `results` must outlive the gauge.
  PathGauge(const Solids& solids, const Media& media, const PathResults& results, Batches& batches,
            bool followsEnergy);

  PathMeter meter(const Batch& batch);
  PathTotals totals() const;

private:
  Buffer<Index> materials_;
  Buffer<double> bandWeights_, coefficients_;
  BatchView<double> lengths_, lengthsByMaterial_, transmissions_, transmissionsByBand_;
  Buffer<Index> missingMaterial_;
  Buffer<std::uint64_t> stretchCounts_, energies_;
  Index energyCopies_ = 1;
};

} // namespace octant
