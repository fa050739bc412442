// Which vertices of a mesh pull on which, for smoothing.
//
// Points that coincide are one vertex, so soups and blocks that share a seam hold together.
// Vertices are numbered along the curve, which keeps a step's reads in the cache.
#pragma once

#include "geometry/points.h"

namespace octant {

/// A polygon of two corners is a line segment.
struct Polygons {
  /// Where each polygon's corners start; the total comes last.
  Source<Index> starts;
  /// Point ids, each below the number of points.
  Source<Index> corners;
};

struct GraphRules {
  /// Points that move would drag a rim inward, so its vertices then follow only the rim.
  bool movesPoints = true;
  /// Whether the vertices on rims and at the ends of lines stay as they are.
  bool keepsBoundaries = false;
  /// The same for those on edges of over two polygons, or of two that turn by over `creaseAngle`,
  /// and those where lines branch or turn so.
  bool keepsCreases = false;
  /// In radians.
  double creaseAngle = pi / 4;
};

struct MeshGraph {
  static constexpr std::size_t maxSize = std::size_t{1} << 30;

  struct alignas(8) Row {
    Index first, count;
  };

  /// Leaves out the polygons that have a point which is not usable. Throws Error if there are over
  /// maxSize points or corners.
  MeshGraph(Device& device, const PointSource& points, const Polygons& polygons,
            const GraphRules& rules);

  Device& device() const { return vertexOfPoint.device(); }
  std::size_t bytes() const {
    return vertexOfPoint.bytes() + positions.bytes() + rows.bytes() + neighbors.bytes() +
           coarseness.bytes();
  }

  /// noIndex for a point that is not usable.
  Buffer<Index> vertexOfPoint;
  Buffer<Vec3d> positions;
  /// By vertex, its part of `neighbors`. It is empty if the vertex stays as it is.
  Buffer<Row> rows;
  Buffer<Index> neighbors;
  /// By vertex, if the points move: see taubin.h.
  Buffer<float> coarseness;
};

} // namespace octant
