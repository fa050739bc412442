#include "mesh/box_tree.h"

#include "mesh/box_fit.h"
#include "octree/build.h"

namespace octant {
namespace {

OCTANT_INLINE TreeTriangle withOrderedCorners(Span<const Vec3d> vertices, Vec3<Index> ids,
                                              Index id) {
  Corners corners = cornersOf(vertices, ids);
  const auto order = [&](Vec3d& first, Vec3d& second, Index& firstId, Index& secondId) {
    if (precedes(second, first)) {
      exchange(first, second);
      exchange(firstId, secondId);
      id ^= TreeTriangle::reversedFlag;
    }
  };
  order(corners.a, corners.b, ids.x, ids.y);
  order(corners.b, corners.c, ids.y, ids.z);
  order(corners.a, corners.b, ids.x, ids.y);
  return {ids, corners.hasArea() ? id | TreeTriangle::areaFlag : id};
}

/// The reduction of triangles to what TreeSpace needs, in binary exponents.
struct Scales {
  struct Value {
    std::uint64_t sumOfSizes, largestReach;
  };
  struct Total : Value {
    Vec3d origin;
  };

  OCTANT_INLINE static Value identity() { return {0, 0}; }
  OCTANT_INLINE static Value merge(Value a, Value b) {
    return {a.sumOfSizes + b.sumOfSizes, greater(a.largestReach, b.largestReach)};
  }
  OCTANT_INLINE static void commit(Total& total, Value value) {
    atomic::add(total.sumOfSizes, value.sumOfSizes);
    atomic::raise(total.largestReach, value.largestReach);
  }
};

TreeSpace chooseSpace(Device& device, Span<const Vec3d> vertices,
                      Span<const TreeTriangle> triangles) {
  const auto origin = [=] OCTANT_HD() {
    return vertices[triangles[triangles.size() / 2].corners.x];
  };
  auto totals = reduceByGroup<Scales>(device, triangles.size(), 1, [=] OCTANT_HD(Index place) {
    const Box box = cornersOf(vertices, triangles[place].corners).box();
    return Term<Scales::Value>{0,
                               {biasedExponent(largestMagnitude(box.size())),
                                biasedExponent(largestMagnitude(box.with(origin()).size()))}};
  });
  const auto total = totals.span();
  forEach(device, 1, [=] OCTANT_HD(Index) { total[0].origin = origin(); });

  const Scales::Total scales = downloadOne(totals);
  // Squares of the largest nodes may overflow, but their coordinates must not.
  constexpr int widestModel = 118;
  const int unit =
      greater(static_cast<int>(scales.sumOfSizes / triangles.size()) - TreeSpace::typicalExponent,
              static_cast<int>(scales.largestReach) - widestModel);
  return {scales.origin, inverseOfExponent(unit)};
}

void fitBoxes(Device& device, const BoxFitter& fitter, const Octree& shape) {
  forEach(device, shape.nodeCount(), [=] OCTANT_HD(Index node) {
    if (fitter.links[node].isLeaf()) {
      tuned([&] { fitter.fitLeaf(node); });
    }
  });
  forEachNodeUpward(device, shape.generationEnds, [=] OCTANT_HD(Index node) {
    if (!fitter.links[node].isLeaf()) {
      tuned([&] { fitter.fitInner(node); });
    }
  });
  forEach(device, shape.nodeCount(), [=] OCTANT_HD(Index node) {
    if (!fitter.links[node].isLeaf()) {
      fitter.adoptChildren(node);
    }
  });
}

} // namespace

BoxTree buildBoxTree(Device& device, Span<const Vec3d> vertices, Span<const Vec3<Index>> triangles,
                     int leafSize) {
  if (triangles.size() > TreeTriangle::areaFlag) {
    throw Error("The surface has over 2^30 open edges. Decimate it or split it.");
  }
  const auto centerOf = [=] OCTANT_HD(Index id) {
    const Vec3<Index> triangle = triangles[id];
    return triangle.x != noIndex ? cornersOf(vertices, triangle).box().center()
                                 : Vec3d{notANumber, notANumber, notANumber};
  };
  const Octree shape = buildOctree(device, triangles.size(), centerOf, leafSize);
  BoxTree tree;
  if (shape.itemCount == 0) {
    return tree;
  }
  const auto order = shape.order.view();
  tree.triangles = tabulate<TreeTriangle>(device, shape.itemCount, [=] OCTANT_HD(Index place) {
    return withOrderedCorners(vertices, triangles[order[place]], order[place]);
  });
  tree.space = chooseSpace(device, vertices, tree.triangles.view());
  tree.nodes = Buffer<BoxNode>(device, shape.nodeCount());
  tree.generationEnds = shape.generationEnds;
  fitBoxes(device,
           {tree.space, vertices, tree.triangles.view(), shape.links.view(), tree.nodes.span()},
           shape);
  return tree;
}

} // namespace octant
