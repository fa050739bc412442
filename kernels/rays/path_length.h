// How far rays run within bodies, and how much of a beam gets through.
//
// Each point of a ray belongs to the body that owns it, as in classify.h, but with holes capped.
// Sheets have no inside. A stretch is a longest run of a ray within one owner.
#pragma once

#include "execution/progress.h"
#include "mesh/solids.h"
#include "rays/rays.h"

namespace octant {

/// What the bodies are made of, and the beam's spectrum.
struct Media {
  /// By body, each below `materialCount`. Empty makes all bodies of material 0.
  std::vector<Index> materials;
  Index materialCount = 1;
  /// By band; not negative, and with a sum above 0. Empty if there is no attenuation.
  std::vector<double> bandWeights;
  /// Per unit of length, at material * bands + band. Not negative; a material that the table lacks
  /// has NaN in every band.
  std::vector<double> coefficients;
};

/// Results by ray; all are optional. A ray without an answer gets NaN in each.
struct PathResults {
  /// Within any body.
  Sink<double> length;
  /// Empty, or one for each material.
  std::vector<Sink<double>> lengthByMaterial;
  /// The mean over the bands, by weight.
  Sink<double> transmission;
  /// Empty, or one for each band.
  std::vector<Sink<double>> transmissionByBand;
};

struct PathTotals {
  /// The lowest material that a ray crossed and the table lacks. Such a ray's transmission is NaN.
  Index missingMaterial = noIndex;
  std::size_t stretchCount = 0;
  /// By body, the share of the beam's energy that it takes out. Only a radiograph with a spectrum
  /// fills it.
  std::vector<double> absorbed;
  /// That beam's energy, in a unit that all windows of one detector share.
  double energy = 0;
};

PathTotals measurePaths(const TriangleTree& tree, const Solids& solids, const Media& media,
                        const Rays<PointSource>& rays, const PathResults& results,
                        const Progress& progress = {});

struct Stretch {
  Vec3d from, to;
  double length;
  std::uint64_t ray;
  Index body;
};

/// All PathTotals::stretchCount stretches, by ray and then along it.
void listStretches(const TriangleTree& tree, const Solids& solids, const Rays<PointSource>& rays,
                   const Sink<Stretch>& stretches, const Progress& progress = {});

} // namespace octant
