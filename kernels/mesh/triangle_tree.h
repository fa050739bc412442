// An octree over triangles, with oriented boxes: see box_tree.h for the nodes.
#pragma once

#include "geometry/points.h"
#include "mesh/box_tree.h"
#include "mesh/triangle_sketch.h"

namespace octant {

/// Vertex ids, counterclockwise seen from the front. Each must be below the number of vertices.
using Triangle = Vec3<Index>;

struct TriangleTreeView {
  BoxTreeView boxes;
  Span<const Vec3d> vertices;
  /// Both in curve order.
  Span<const TreeTriangle> triangles;
  Span<const TriangleSketch> sketches;
};

/// What a tree keeps of a heap of identical triangles.
enum class Copies {
  /// The first few. The rest would only slow down every query that comes near.
  Few,
  /// As a mesh of several bodies needs, since each copy may bound another.
  All
};

class TriangleTree {
public:
  static constexpr std::size_t maxTriangles = std::size_t{1} << 29;
  static constexpr std::size_t maxVertices = std::size_t{3} << 29;
  static constexpr int defaultLeafSize = 12;

  /// Leaves out triangles with a vertex that is not usable, or with two that coincide. Throws Error
  /// past the limits, or if no triangle with an area remains.
  TriangleTree(Device& device, PointSpan vertices, Span<const Triangle> triangles,
               int leafSize = defaultLeafSize, Copies copies = Copies::Few);
  TriangleTree(Device& device, const PointSource& vertices, const Source<Triangle>& triangles,
               int leafSize = defaultLeafSize, Copies copies = Copies::Few);
  /// A saved tree over so many triangles. Throws Unsound.
  TriangleTree(Device& device, std::size_t inputSize, Loader& loader);

  Device& device() const { return vertices_.device(); }
  TriangleTreeView view() const {
    return {boxes_.view(), vertices_.view(), boxes_.triangles.view(), sketches_.view()};
  }

  const BoxTree& boxes() const { return boxes_; }

  Index size() const { return static_cast<Index>(sketches_.size()); }
  /// With those left out.
  Index inputSize() const { return inputSize_; }
  /// The relative error with which the coarsest of the vertices' coordinates were stored.
  double roundoff() const { return roundoff_; }
  /// The triangles left out for a vertex that is not usable.
  Index unusableCount() const { return unusableCount_; }
  /// The ids of those left out as copies.
  Span<const Index> surplusCopies() const { return surplusCopies_.view(); }
  /// Whether the typical triangle is far longer than it is wide.
  bool hasSlivers() const { return hasSlivers_; }
  std::size_t bytes() const { return bytesOfParts(*this) + sketches_.bytes(); }

  /// The sketches would double the rest, and are quickly made.
  template <class Self>
  static auto parts(Self& tree) {
    return std::tie(tree.vertices_, tree.boxes_, tree.surplusCopies_, tree.inputSize_,
                    tree.roundoff_, tree.unusableCount_, tree.hasSlivers_);
  }

private:
  TriangleTree(Buffer<Vec3d> vertices, Buffer<Triangle> triangles, double roundoff, int leafSize,
               Copies copies);

  Buffer<Vec3d> vertices_;
  BoxTree boxes_;
  Buffer<TriangleSketch> sketches_;
  Buffer<Index> surplusCopies_;
  Index inputSize_ = 0;
  double roundoff_ = 0;
  Index unusableCount_ = 0;
  bool hasSlivers_ = false;
};

} // namespace octant
