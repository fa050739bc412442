#include "trees/Trees.h"

#include "input/Points.h"
#include "trees/Cache.h"

namespace vtkOctant {
namespace {

using Clock = std::chrono::steady_clock;

double SecondsSince(Clock::time_point start, octant::Device& device) {
  device.finish();
  return std::chrono::duration<double>(Clock::now() - start).count();
}

Fingerprint OfSurface(const Blocks& surface) {
  Fingerprint fingerprint;
  fingerprint.AddPoints(surface);
  fingerprint.AddCells(surface);
  return fingerprint;
}

} // namespace

std::shared_ptr<const SurfaceIndex> FetchSurfaceIndex(Job& job, const Blocks& surface,
                                                      const std::string& inputName, int leafSize) {
  Fingerprint fingerprint = OfSurface(surface);
  fingerprint.AddNumber(leafSize);
  job.TreeReused = true;
  auto index = Cache::GetInstance().Fetch<SurfaceIndex>(job.Device, fingerprint, [&] {
    job.TreeReused = false;
    const Clock::time_point start = Clock::now();
    const Triangulation mesh(surface);
    if (mesh.GetCells().Triangles.Total() == 0) {
      throw octant::Error("The " + inputName +
                          " is empty: it has no polygons, strips or volume cells. Choose a mesh.");
    }
    const octant::PointSource vertices = mesh.GetVertices();
    return std::make_shared<SurfaceIndex>(
        SurfaceIndex{octant::TriangleTree(job.Device, vertices, mesh.GetTriangles(), leafSize),
                     mesh.GetCells(), Diagonal(vertices), SecondsSince(start, job.Device)});
  });
  job.Skip(index->Tree.unusableCount(), "triangle", inputName);
  return index;
}

std::shared_ptr<const octant::Solids> FetchSolids(const Blocks& surface, const SurfaceIndex& index,
                                                  const BodyChoice& bodies) {
  Fingerprint fingerprint = OfSurface(surface);
  fingerprint.AddNumber(static_cast<std::uint64_t>(bodies.From));
  for (vtkDataArray* labels : bodies.Arrays) {
    fingerprint.AddArray(labels);
  }
  return Cache::GetInstance().Fetch<octant::Solids>(index.Tree.device(), fingerprint, [&] {
    return std::make_shared<octant::Solids>(findSolids(index.Tree, bodies.Label(index.Cells)));
  });
}

std::shared_ptr<const PointIndex> FetchPointIndex(Job& job, const Blocks& points,
                                                  const std::string& inputName, int leafSize) {
  Fingerprint fingerprint;
  fingerprint.AddPoints(points);
  fingerprint.AddNumber(leafSize);
  job.TreeReused = true;
  auto index = Cache::GetInstance().Fetch<PointIndex>(job.Device, fingerprint, [&] {
    job.TreeReused = false;
    const Clock::time_point start = Clock::now();
    octant::PointTree tree(job.Device, JoinPoints(points.Parts, GhostPoints::Drop), leafSize);
    const std::size_t unusable = tree.size() < tree.inputSize() ? CountUnusable(points) : 0;
    return std::make_shared<PointIndex>(
        PointIndex{std::move(tree), unusable, SecondsSince(start, job.Device)});
  });
  job.Skip(index->UnusableCount, "point", inputName);
  return index;
}

} // namespace vtkOctant
