// Path lengths and transmission for a detector's pixels, whose rays are generated on the device.
#pragma once

#include "rays/path_length.h"

namespace octant {

/// Pixel (i, j) is centred at firstPixel + i * columnStep + j * rowStep. Each has one ray, which
/// ends at that centre.
struct Detector {
  Vec3d firstPixel, columnStep, rowStep;
  Index columns, rows;
};

/// A rectangle of a detector's pixels. Their ids count within it, row by row.
struct Window {
  Index firstColumn, firstRow;
  Index columns, rows;

  OCTANT_INLINE bool holds(Index column, Index row) const {
    return column - firstColumn < columns && row - firstRow < rows;
  }
};

struct Beam {
  /// A cone's rays start at `source`, which shines equally in all directions. Otherwise they come
  /// from infinitely far, along `direction`.
  bool isCone = false;
  Vec3d source{};
  Vec3d direction{0, 0, 1};
};

/// Traces the pixels that are `shown`. The beam of PathTotals::absorbed is the part that is aimed
/// at those of them that are `counted`.
PathTotals takeRadiograph(const TriangleTree& tree, const Solids& solids, const Media& media,
                          const Beam& beam, const Detector& detector, Window shown, Window counted,
                          const PathResults& results, const Progress& progress = {});

/// Of all the pixels.
inline PathTotals takeRadiograph(const TriangleTree& tree, const Solids& solids, const Media& media,
                                 const Beam& beam, const Detector& detector,
                                 const PathResults& results, const Progress& progress = {}) {
  const Window all{0, 0, detector.columns, detector.rows};
  return takeRadiograph(tree, solids, media, beam, detector, all, all, results, progress);
}

} // namespace octant
