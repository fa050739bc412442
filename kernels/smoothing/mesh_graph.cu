#include "smoothing/mesh_graph.h"

#include <string>

#include "execution/algorithms.h"
#include "mesh/vertices.h"
#include "octree/query_order.h"
#include "smoothing/mesh_graph/steps.h"

namespace octant {
namespace {

Buffer<Vec3d> widened(Device& device, PointSpan points) {
  return tabulate<Vec3d>(device, points.size(), [=] OCTANT_HD(Index id) { return points[id]; });
}

void weld(MeshGraph& graph, const Buffer<Vec3d>& pointBuffer) {
  Device& device = pointBuffer.device();
  const auto points = pointBuffer.view();
  const Buffer<Index> firstBuffer = firstCoincident(device, points);
  const auto firsts = firstBuffer.view();
  const auto distinctBuffer = selectIndices(device, points.size(), [=] OCTANT_HD(Index id) {
    return firsts[id] == id && isUsable(points[id]);
  });
  const auto distinct = distinctBuffer.view();
  graph.vertexOfPoint = Buffer<Index>::filled(device, points.size(), 0xff);
  if (distinct.empty()) {
    return;
  }
  const auto positionAt = [=] OCTANT_HD(Index i) { return points[distinct[i]]; };
  const Buffer<Index> orderBuffer =
      sortAlongCurve(device, tabulate<Vec3d>(device, distinct.size(), positionAt).view());
  const auto order = orderBuffer.view();
  const auto vertices = graph.vertexOfPoint.span();
  graph.positions = tabulate<Vec3d>(device, order.size(), [=] OCTANT_HD(Index vertex) {
    vertices[distinct[order[vertex]]] = vertex;
    return points[distinct[order[vertex]]];
  });
  forEach(device, points.size(), [=] OCTANT_HD(Index id) {
    if (firsts[id] != id) {
      vertices[id] = vertices[firsts[id]];
    }
  });
}

} // namespace

MeshGraph::MeshGraph(Device& device, const PointSource& points, const Polygons& polygons,
                     const GraphRules& rules) {
  if (greater(sizeOf(points), polygons.corners.size) > maxSize) {
    throw Error("A mesh to smooth may have at most " + std::to_string(maxSize) +
                " points, and as many corners of cells. Split it.");
  }
  const auto load = [&](const auto& source) {
    return widened(device, Resident(device, source).view());
  };
  weld(*this, std::visit(load, points));
  applyRules(*this, listEdges(*this, polygons, rules), rules);
}

} // namespace octant
