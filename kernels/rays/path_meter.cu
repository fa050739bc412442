#include "rays/path_meter.h"

#include <numeric>

namespace octant {
namespace {

constexpr Index mostCopies = 1024;

void check(const Solids& solids, const Media& media, const PathResults& results) {
  const std::size_t bands = media.bandWeights.size();
  const auto isNoneOr = [](std::size_t size, std::size_t wanted) {
    return size == 0 || size == wanted;
  };
  if (!isNoneOr(media.materials.size(), solids.bodies.size()) ||
      std::any_of(media.materials.begin(), media.materials.end(),
                  [&](Index material) { return material >= media.materialCount; })) {
    throw Error("Each body needs a material that is below the number of materials.");
  }
  if (bands > 0 && media.coefficients.size() != bands * media.materialCount) {
    throw Error("The table needs a coefficient for each material and band.");
  }
  if (!isNoneOr(results.lengthByMaterial.size(), media.materialCount) ||
      !isNoneOr(results.transmissionByBand.size(), bands) || (results.transmission && bands == 0)) {
    throw Error("The results asked for do not match the materials and bands.");
  }
}

std::vector<double> sharesOf(std::vector<double> weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.);
  for (double& weight : weights) {
    weight /= total;
  }
  return weights;
}

std::vector<double> sumCopies(const Buffer<std::uint64_t>& tallies, Index copies) {
  const std::vector<std::uint64_t> counts = download(tallies);
  std::vector<double> sums;
  for (auto first = counts.begin(); first != counts.end(); first += copies) {
    sums.push_back(static_cast<double>(std::accumulate(first, first + copies, std::uint64_t{0})));
  }
  return sums;
}

} // namespace

PathGauge::PathGauge(const Solids& solids, const Media& media, const PathResults& results,
                     Batches& batches, bool followsEnergy)
    : lengths_(batches.output(results.length)),
      lengthsByMaterial_(batches.outputs(results.lengthByMaterial)),
      transmissions_(batches.output(results.transmission)),
      transmissionsByBand_(batches.outputs(results.transmissionByBand)) {
  check(solids, media, results);
  Device& device = solids.bodies.device();
  materials_ = upload(device, sourceOf(media.materials));
  bandWeights_ = upload(device, sourceOf(sharesOf(media.bandWeights)));
  coefficients_ = upload(device, sourceOf(media.coefficients));
  missingMaterial_ = Buffer<Index>::filled(device, 1, 0xff);
  stretchCounts_ = Buffer<std::uint64_t>::filled(device, mostCopies, 0);
  if (followsEnergy && !media.bandWeights.empty()) {
    const std::size_t items = solids.bodies.size() + 1;
    constexpr std::size_t enoughTallies = 1U << 14;
    while (energyCopies_ < mostCopies && items * energyCopies_ < enoughTallies) {
      energyCopies_ *= 2;
    }
    energies_ = Buffer<std::uint64_t>::filled(device, items * energyCopies_, 0);
  }
}

PathMeter PathGauge::meter(const Batch& batch) {
  return {materials_.view(),
          bandWeights_.view(),
          coefficients_.view(),
          static_cast<Index>(batch.count),
          lengths_(),
          lengthsByMaterial_(),
          transmissions_(),
          transmissionsByBand_(),
          missingMaterial_.span(),
          {stretchCounts_.span(), mostCopies},
          {energies_.span(), energyCopies_}};
}

PathTotals PathGauge::totals() const {
  PathTotals totals;
  totals.missingMaterial = downloadOne(missingMaterial_);
  totals.stretchCount = static_cast<std::size_t>(sumCopies(stretchCounts_, mostCopies).front());
  if (!energies_.empty()) {
    totals.absorbed = sumCopies(energies_, energyCopies_);
    totals.energy = totals.absorbed.back();
    totals.absorbed.pop_back();
    for (double& energy : totals.absorbed) {
      energy /= totals.energy;
    }
  }
  return totals;
}

} // namespace octant
