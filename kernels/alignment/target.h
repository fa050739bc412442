#pragma once

#include <memory>

#include "execution/progress.h"
#include "mesh/solids.h"
#include "points/point_tree.h"

namespace octant {

/// A point of a surface. Its normal has either sense.
struct Surfel {
  Vec3d position, normal;
};

/// Those of the points, of which there are some, that lie on a surface.
std::vector<Surfel> surfelsOf(Device& device, const std::vector<Vec3d>& points);

/// A mesh or a point set, as the pieces of plane that points are laid onto: its triangles, or the
/// tangent planes at its points. It refers to the tree, which must outlive it.
class AlignmentTarget {
public:
  AlignmentTarget(const TriangleTree& mesh, const Solids& solids);
  /// The tree is not empty.
  explicit AlignmentTarget(const PointTree& points, const Progress& progress = {});

  Device& device() const { return normals_.device(); }

  /// Whether it is a mesh without sheets or holes.
  bool isClosed() const { return isClosed_; }

  /// By piece, of either sense. NaN at a point that is on no surface, but on a curve or in a
  /// volume.
  Span<const Vec3d> normals() const { return normals_.view(); }

  /// How far along its plane a point stands for the surface. 0 for a mesh.
  double pieceRadius() const { return pieceRadius_; }

  /// A few thousand points, spread as the target's area or points are.
  const std::vector<Vec3d>& sketch() const { return sketch_; }

  /// Points whose noise is wider than their spacing show no planes. If the means of small groups
  /// of them do, it is a target of those; else null.
  const AlignmentTarget* thinned() const { return thinned_.get(); }

  /// Finds each query's nearest piece, and the step from there to the query.
  void match(Span<const Vec3d> queries, Span<std::int32_t> pieces, Span<Vec3d> offsets,
             const Progress& progress) const;

private:
  AlignmentTarget() = default;

  const TriangleTree* mesh_ = nullptr;
  const PointTree* points_ = nullptr;
  std::unique_ptr<const PointTree> ownPoints_;
  std::unique_ptr<const AlignmentTarget> thinned_;
  Buffer<Vec3d> normals_;
  std::vector<Vec3d> sketch_;
  double pieceRadius_ = 0;
  bool isClosed_ = false;
};

} // namespace octant
