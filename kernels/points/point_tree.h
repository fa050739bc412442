// An octree over points, with axis-aligned boxes.
//
// Points and box centres are double, so a traversal can take float offsets from wherever it is
// working, and a far stray costs the others no precision.
#pragma once

#include "geometry/points.h"
#include "octree/octree.h"
#include "storage/parts.h"

namespace octant {

struct alignas(16) TreePoint {
  Vec3d position;
  Index id;
  /// The node of the pile that the point is in, or noIndex.
  Index pile;
};

/// A pile is a leaf of more than leafSize points that all coincide, in the order of their ids.
/// A query reads only as many of them as it needs.
struct alignas(16) PointNode {
  Vec3d center;
  Link link;
  /// Rounded up, so the box holds its points.
  Vec3f halfWidth;
  std::uint32_t isPile;

  OCTANT_INLINE double squaredGapTo(Vec3d point) const {
    const Vec3d gap = magnitudes(point - center) - convert<double>(halfWidth);
    return squaredLength(greaterEach(gap, {0, 0, 0}));
  }

  /// The link, with a pile cut down to `limit` points.
  OCTANT_INLINE Link firstPoints(Index limit) const {
    const Link cut = Link::toItems(link.first, lesser(link.count(), limit));
    return {link.first, isPile != 0 ? cut.countAndFlag : link.countAndFlag};
  }
};

struct PointTreeView {
  static constexpr Index placesPerTrail = 256;

  Span<const PointNode> nodes;
  /// In curve order.
  Span<const TreePoint> points;
  /// Each pile holds all the points at its position.
  bool pilesAreWhole;
  Span<const Trail> trails;

  /// One that ends near the place.
  OCTANT_INLINE const Trail& trailTo(Index place) const { return trails[place / placesPerTrail]; }

  /// The places of the pile that the `point` at `place` is in, or else its own.
  OCTANT_INLINE Link runOf(Index place, const TreePoint& point) const {
    return point.pile != noIndex ? nodes[point.pile].link : Link::toItems(place, 1);
  }
};

class PointTree {
public:
  static constexpr std::size_t maxPoints = 0x7fff0000;
  static constexpr int defaultLeafSize = 32;

  /// Points that are not usable are left out. Throws Error past maxPoints or maxLeafSize.
  PointTree(Device& device, PointSpan points, int leafSize = defaultLeafSize);
  PointTree(Device& device, const PointSource& points, int leafSize = defaultLeafSize);
  /// A saved tree over so many points. Throws Unsound.
  PointTree(Device& device, std::size_t inputSize, Loader& loader);

  /// The same points, but grouped and bounded by their images within one period. For periodic
  /// searches of points that have drifted through several.
  PointTree folded(Vec3d period) const;

  /// The tree over some of the points, which keep their ids.
  PointTree subset(Span<const bool> isKeptByPlace) const;

  /// By id, the point's place, or noIndex.
  Buffer<Index> placesById() const;

  Device& device() const { return *device_; }
  PointTreeView view() const {
    return {nodes_.view(), points_.view(), pilesAreWhole_, trails_.view()};
  }

  /// As in Octree. The nodes below a pile are still among them.
  const std::vector<Index>& generationEnds() const { return generationEnds_; }
  bool hasPiles() const { return hasPiles_; }

  /// The points given, and those of them that are in the tree.
  Index inputSize() const { return inputSize_; }
  Index size() const { return static_cast<Index>(points_.size()); }
  /// The relative error with which the input's coordinates were stored.
  double roundoff() const { return roundoff_; }
  std::size_t bytes() const { return bytesOfParts(*this) + trails_.bytes(); }

  template <class Self>
  static auto parts(Self& tree) {
    return std::tie(tree.inputSize_, tree.roundoff_, tree.pilesAreWhole_, tree.hasPiles_,
                    tree.generationEnds_, tree.points_, tree.nodes_);
  }

private:
  /// Over other positions for the same input.
  PointTree over(const Buffer<Vec3d>& positionsById) const;
  void build(PointSpan points, int leafSize);

  Device* device_;
  Index inputSize_ = 0;
  double roundoff_ = 0;
  bool pilesAreWhole_ = true;
  bool hasPiles_ = false;
  std::vector<Index> generationEnds_;
  Buffer<TreePoint> points_;
  Buffer<PointNode> nodes_;
  /// Quicker to find again than to check, and so not saved.
  Buffer<Trail> trails_;
};

} // namespace octant
