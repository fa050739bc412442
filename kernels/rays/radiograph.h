// Path lengths and transmission for a detector's pixels, whose rays are generated on the device.
#pragma once

#include "rays/path_length.h"

namespace octant {

/// Pixel (i, j) is centred at firstPixel + i * columnStep + j * rowStep, and has the id
/// i + columns * j. Each has one ray, which ends at that centre.
struct Detector {
  Vec3d firstPixel, columnStep, rowStep;
  Index columns, rows;
};

struct Beam {
  /// A cone's rays start at `source`, which shines equally in all directions. Otherwise they come
  /// from infinitely far, along `direction`.
  bool isCone = false;
  Vec3d source{};
  Vec3d direction{0, 0, 1};
};

/// The beam of PathTotals::absorbed is the part that is aimed at the detector.
PathTotals takeRadiograph(const TriangleTree& tree, const Solids& solids, const Media& media,
                          const Beam& beam, const Detector& detector, const PathResults& results,
                          const Progress& progress = {});

} // namespace octant
