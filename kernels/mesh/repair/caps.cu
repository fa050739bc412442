// A loop is capped by cutting off every other vertex as an ear, again and again. Most ears are then
// small and lie along the loop, and a crack's have next to no area, so a point needs few of them to
// know its winding number. A small hole gets a snug cap instead.
#include "mesh/repair/snug_cap.h"
#include "octree/build.h"

namespace octant::repair {
namespace {

/// By a loop's first edge, whether it is a hole. One that runs along seams all the way is a crack.
Buffer<Index> findHoles(const Loops& loops, Solids& solids) {
  Device& device = loops.edges.device();
  const auto edges = loops.edges.view();
  const auto extents = loops.extents.view();
  auto holeBuffer = Buffer<Index>::filled(device, edges.size(), 0);
  const auto isHole = holeBuffer.span();
  const auto shells = solids.shells.view();
  const auto bodies = solids.bodies.span();
  forEach(device, edges.size(), [=] OCTANT_HD(Index edge) {
    if (!edges[edge].isOnSeam && atomic::replace(isHole[extents[edge].first], 1U) == 0) {
      atomic::add(bodies[shells[edges[edge].shell].body].holeCount, 1U);
    }
  });
  return holeBuffer;
}

/// By edge, the ear at its tail, if there is one.
Buffer<Triangle> cutEars(Fabric& fabric, const Loops& loops, Span<const Index> isHole) {
  const FabricView mesh = fabric.view();
  const auto edges = loops.edges.view();
  const auto extents = loops.extents.view();
  auto earBuffer = Buffer<Triangle>::filled(fabric.device(), edges.size(), 0xff);
  const auto ears = earBuffer.span();
  forEachLong(fabric.device(), edges.size(), [=] OCTANT_HD(Index edge) {
    const Index first = extents[edge].first;
    const Index count = extents[edge].count;
    const auto loop = edges.slice(first, count);
    const auto take = [&](Index before, Index corner, Index after) {
      const Triangle ear{loop[before].tail, loop[corner].tail, loop[after].tail};
      if (ear.x != ear.y && ear.y != ear.z && ear.z != ear.x) {
        ears[first + corner] = ear;
      }
    };
    const Index place = edge - first;
    if (count > SnugCap::mostEdges || isHole[first] == 0) {
      const Index stride = place & (0U - place);
      take(place - stride, place, place + stride < count ? place + stride : 0);
    } else if (place == 0) {
      SnugCap(mesh, loop).forEachEar(take);
    }
  });
  return earBuffer;
}

} // namespace

void capHoles(Fabric& fabric, Solids& solids) {
  Device& device = fabric.device();
  const Loops loops = findLoops(fabric, solids.shells.view());
  if (loops.edges.empty()) {
    return;
  }
  const Buffer<Index> holeBuffer = findHoles(loops, solids);
  const Buffer<Triangle> earBuffer = cutEars(fabric, loops, holeBuffer.view());
  const auto edges = loops.edges.view();
  const auto extents = loops.extents.view();
  const auto isHole = holeBuffer.view();
  const auto ears = earBuffer.view();

  constexpr int leafSize = 4;
  Caps& caps = solids.caps;
  caps.boxes = buildBoxTree(device, fabric.vertices, ears, leafSize);
  const auto triangles = caps.boxes.triangles.view();
  caps.facets = tabulate<Facet>(device, triangles.size(), [=] OCTANT_HD(Index place) {
    const Index edge = triangles[place].id();
    return Facet{ears[edge],
                 edges[edge].shell | (isHole[extents[edge].first] != 0 ? 0 : Facet::crackFlag)};
  });
  caps.loops = tabulate<Index>(device, triangles.size(), [=] OCTANT_HD(Index place) {
    return extents[triangles[place].id()].first;
  });
  caps.rayTree = buildRayTree(caps.boxes, fabric.vertices, caps.facets.view());
}

void clusterCaps(Span<const Vec3d> vertices, Solids& solids) {
  if (solids.caps.facets.empty()) {
    return;
  }
  Device& device = solids.facets.device();
  const BoxTreeView boxes = solids.caps.boxes.view();
  const auto caps = solids.caps.facets.view();
  const auto shells = solids.shells.view();
  solids.caps.clusters = Buffer<CapCluster>(device, boxes.nodes.size());
  const auto clusters = solids.caps.clusters.span();
  forEachNodeUpward(device, solids.caps.boxes.generationEnds, [=] OCTANT_HD(Index node) {
    const auto clusterOfCap = [&](Index place) {
      const Shell shell = shells[caps[place].shell()];
      const Vec3d area = cornersOf(vertices, caps[place].corners).normal() *
                         (0.5 * shell.facing * squared(boxes.space.scale));
      return CapCluster{convert<float>(area), static_cast<float>(length(area)), shell.body};
    };
    const Link link = boxes.nodes[node].anchor.link;
    CapCluster sum{};
    for (Index below = link.first; below < link.end(); ++below) {
      const CapCluster part = link.isLeaf() ? clusterOfCap(below) : clusters[below];
      sum = {sum.vectorArea + part.vectorArea, sum.area + part.area,
             below == link.first || part.body == sum.body ? part.body : noIndex};
    }
    sum.area *= 1 + distanceRoundoff;
    clusters[node] = sum;
  });
  forEach(device, clusters.size(), [=] OCTANT_HD(Index node) {
    clusters[node].vectorArea = boxes.nodes[node].box.rotated(clusters[node].vectorArea);
  });
}

} // namespace octant::repair
