#include "mesh/triangle_tree.h"

#include <string>

#include "execution/reduce.h"
#include "mesh/vertices.h"
#include "storage/soundness.h"

namespace octant {
namespace {

void checkSize(std::size_t count, std::size_t limit, const char* what) {
  if (count > limit) {
    throw Error("The surface has " + std::to_string(count) + " " + what + ", and the limit is " +
                std::to_string(limit) + ". Decimate it or split it.");
  }
}

/// Stands before either copy, so that nothing is allocated for a surface that is refused.
Device& ifWithinLimits(Device& device, std::size_t vertexCount, std::size_t triangleCount) {
  checkSize(triangleCount, TriangleTree::maxTriangles, "triangles");
  checkSize(vertexCount, TriangleTree::maxVertices, "vertices");
  return device;
}

Buffer<Vec3d> copyVertices(Device& device, PointSpan vertices) {
  return tabulate<Vec3d>(device, vertices.size(), [=] OCTANT_HD(Index i) { return vertices[i]; });
}

Buffer<Vec3d> copyVertices(Device& device, const PointSource& vertices) {
  if (const auto* doubles = std::get_if<Source<Vec3d>>(&vertices)) {
    return upload(device, *doubles);
  }
  return copyVertices(device, Resident(device, std::get<Source<Vec3f>>(vertices)).view());
}

Buffer<Triangle> copyTriangles(Device& device, Span<const Triangle> triangles) {
  return tabulate<Triangle>(device, triangles.size(),
                            [=] OCTANT_HD(Index i) { return triangles[i]; });
}

constexpr Index sampleStride = 61;

OCTANT_INLINE bool isSliver(const Corners& corners) {
  constexpr double aspect = 64;
  return length(corners.normal()) * aspect < squaredLength(corners.box().size());
}

/// Whether the corners were floats before they became doubles, as where parts of both kinds have
/// been joined. Round numbers and map coordinates can be floats by chance, and do not count.
OCTANT_INLINE bool wasRoundedToFloat(const Corners& corners) {
  std::uint64_t bits = 0;
  for (const Vec3d corner : {corners.a, corners.b, corners.c}) {
    bits |= bitCast<std::uint64_t>(corner.x) | bitCast<std::uint64_t>(corner.y) |
            bitCast<std::uint64_t>(corner.z);
  }
  constexpr std::uint64_t beyondFloat = (1U << 29) - 1;
  constexpr std::uint64_t lastOfFloat = std::uint64_t{7} << 29;
  return (bits & beyondFloat) == 0 && (bits & lastOfFloat) != 0 &&
         largestMagnitude(corners.a) < 0x1p14;
}

struct Census {
  Index unusable;
  Index outOfRange;
  Index anyWithArea;
  /// Among every sampleStride-th triangle.
  Index slivers;
  Index anySurplus;
  Index anyFloat;
};

/// Marks the triangles that stay out of the tree.
Buffer<Census> screen(Device& device, Span<const Vec3d> vertices, Span<Triangle> triangles) {
  auto censusBuffer = Buffer<Census>::filled(device, 1, 0);
  const auto census = censusBuffer.span();
  forEach(device, triangles.size(), [=] OCTANT_HD(Index id) {
    Triangle& triangle = triangles[id];
    if (greater(triangle.x, greater(triangle.y, triangle.z)) >= vertices.size()) {
      atomic::add(census[0].outOfRange, 1U);
      triangle.x = noIndex;
      return;
    }
    const Corners corners = cornersOf(vertices, triangle);
    if (!isUsable(corners.a) || !isUsable(corners.b) || !isUsable(corners.c)) {
      atomic::add(census[0].unusable, 1U);
      triangle.x = noIndex;
    } else if (corners.a == corners.b || corners.b == corners.c || corners.c == corners.a) {
      triangle.x = noIndex;
    } else if (corners.hasArea()) {
      atomic::raise(census[0].anyWithArea, 1U);
      if (wasRoundedToFloat(corners)) {
        atomic::raise(census[0].anyFloat, 1U);
      }
      if (id % sampleStride == 0 && isSliver(corners)) {
        atomic::add(census[0].slivers, 1U);
      }
    }
  });
  return censusBuffer;
}

/// Those of higher ids are never the answer.
void dropSurplusCopies(Device& device, Span<const Vec3d> vertices, Span<const TreeTriangle> sorted,
                       Span<Triangle> triangles, Span<Census> census) {
  forEach(device, sorted.size(), [=] OCTANT_HD(Index place) {
    // Triangles with one centre follow each other in the order of their ids.
    const auto repeats = [&](Index steps) {
      const Corners own = cornersOf(vertices, sorted[place].corners);
      const Triangle other = sorted[place - steps].corners;
      return own.a == vertices[other.x] && own.b == vertices[other.y] && own.c == vertices[other.z];
    };
    if (place >= 12 && repeats(12) && repeats(6)) {
      triangles[sorted[place].id()].x = noIndex;
      atomic::raise(census[0].anySurplus, 1U);
    }
  });
}

Buffer<Index> idsOfDropped(Device& device, Span<const TreeTriangle> sorted,
                           Span<const Triangle> triangles) {
  auto idBuffer = selectIndices(device, sorted.size(), [=] OCTANT_HD(Index place) {
    return triangles[sorted[place].id()].x == noIndex;
  });
  const auto ids = idBuffer.span();
  forEach(device, ids.size(), [=] OCTANT_HD(Index i) { ids[i] = sorted[ids[i]].id(); });
  return idBuffer;
}

Buffer<TriangleSketch> sketchTriangles(Device& device, Span<const Vec3d> vertices,
                                       const BoxTree& tree) {
  const BoxTreeView boxes = tree.view();
  const auto triangles = tree.triangles.view();
  Buffer<Index> leafBuffer(device, triangles.size());
  const auto leafOf = leafBuffer.span();
  forEach(device, boxes.nodes.size(), [=] OCTANT_HD(Index node) {
    const Link link = boxes.nodes[node].anchor.link;
    for (Index place = link.first; link.isLeaf() && place < link.end(); ++place) {
      leafOf[place] = node;
    }
  });
  return tabulate<TriangleSketch>(device, triangles.size(), [=] OCTANT_HD(Index place) {
    const Corners corners = cornersOf(vertices, triangles[place].corners);
    const Vec3d anchor = boxes.nodes[leafOf[place]].anchor.exactCenter();
    return triangles[place].hasArea() ? TriangleSketch::of(corners, boxes.space, anchor)
                                      : TriangleSketch::none();
  });
}

} // namespace

TriangleTree::TriangleTree(Device& device, PointSpan vertices, Span<const Triangle> triangles,
                           int leafSize, Copies copies)
    : TriangleTree{
          copyVertices(ifWithinLimits(device, vertices.size(), triangles.size()), vertices),
          copyTriangles(device, triangles), vertices.roundoff(), leafSize, copies} {}

TriangleTree::TriangleTree(Device& device, const PointSource& vertices,
                           const Source<Triangle>& triangles, int leafSize, Copies copies)
    : TriangleTree{copyVertices(ifWithinLimits(device, sizeOf(vertices), triangles.size), vertices),
                   upload(device, triangles), roundoffOf(vertices), leafSize, copies} {}

TriangleTree::TriangleTree(Device& device, std::size_t inputSize, Loader& loader) {
  loader.load(device, *this);
  requireSound(inputSize_ == inputSize && inputSize <= maxTriangles);
  requireSound(*this);
  sketches_ = sketchTriangles(device, vertices_.view(), boxes_);
}

TriangleTree::TriangleTree(Buffer<Vec3d> vertices, Buffer<Triangle> triangles, double roundoff,
                           int leafSize, Copies copies)
    : vertices_(std::move(vertices)),
      inputSize_(static_cast<Index>(triangles.size())),
      roundoff_(roundoff) {
  Buffer<Census> censusBuffer = screen(device(), vertices_.view(), triangles.span());
  // A soup has six times the vertices that it needs, and they would outweigh the tree.
  if (vertices_.size() > 2 * triangles.size()) {
    compactVertices(vertices_, triangles.span());
  }
  boxes_ = buildBoxTree(device(), vertices_.view(), triangles.view(), leafSize);
  if (copies == Copies::Few) {
    dropSurplusCopies(device(), vertices_.view(), boxes_.triangles.view(), triangles.span(),
                      censusBuffer.span());
  }
  const Census census = downloadOne(censusBuffer);
  if (census.outOfRange > 0) {
    throw Error(
        std::to_string(census.outOfRange) +
        " triangles of the surface name points that it does not have. Its file is damaged.");
  }
  if (census.anyWithArea == 0) {
    throw NoArea("The surface has no finite triangle with an area. Choose a mesh that has faces.");
  }
  if (census.anySurplus != 0) {
    surplusCopies_ = idsOfDropped(device(), boxes_.triangles.view(), triangles.view());
    boxes_ = {};
    boxes_ = buildBoxTree(device(), vertices_.view(), triangles.view(), leafSize);
  }
  triangles = {};
  sketches_ = sketchTriangles(device(), vertices_.view(), boxes_);
  roundoff_ = census.anyFloat != 0 ? floatRoundoff : roundoff_;
  unusableCount_ = census.unusable;
  hasSlivers_ = census.slivers * sampleStride > size() / 2;
}

} // namespace octant
