#include "trees/Trees.h"

#include <atomic>

#include "input/Bounds.h"
#include "input/Points.h"
#include "trees/Cache.h"
#include "trees/Stored.h"

namespace vtkOctant {
namespace {

using Clock = std::chrono::steady_clock;

double SecondsSince(Clock::time_point start, octant::Device& device) {
  device.finish();
  return std::chrono::duration<double>(Clock::now() - start).count();
}

std::uint64_t NextSerial() {
  static std::atomic<std::uint64_t> issued = 0;
  return ++issued;
}

struct Variation {
  bool WithinVolume;

  static std::size_t bytes() { return sizeof(Variation); }
};

bool DividesVolume(const Blocks& mesh, const std::string& array) {
  if (!LabelsVolumes(mesh, array)) {
    return false;
  }
  Fingerprint fingerprint;
  fingerprint.AddRevision(mesh);
  fingerprint.AddCells(mesh);
  fingerprint.AddLabels(mesh, array);
  const auto find = [&] {
    return std::make_shared<Variation>(Variation{VariesWithinVolume(mesh, array)});
  };
  return Cache::GetInstance()
      .Fetch<Variation>(octant::cpuDevice(), fingerprint, find)
      ->WithinVolume;
}

} // namespace

RegionArrays FindRegionArrays(const Blocks& mesh, const BodySettings& settings) {
  const auto ifDividing = [&](const std::string& array) {
    return settings.Volumes == VolumeSkin::OfRegions && DividesVolume(mesh, array) ? array : "";
  };
  return {settings.ReadsBodyArray() ? ifDividing(settings.BodyArray) : "",
          ifDividing(settings.MaterialArray)};
}

Fingerprint OfPoints(const Blocks& points, int leafSize) {
  Fingerprint fingerprint;
  fingerprint.AddPoints(points);
  fingerprint.AddNumber(leafSize);
  return fingerprint;
}

Fingerprint OfSurface(const Blocks& surface, int leafSize, const RegionArrays& regions,
                      octant::Copies copies) {
  Fingerprint fingerprint = OfPoints(surface, leafSize);
  fingerprint.AddCells(surface);
  fingerprint.AddLabels(surface, regions.Body);
  fingerprint.AddLabels(surface, regions.Material);
  fingerprint.AddNumber(static_cast<std::uint64_t>(copies));
  return fingerprint;
}

bool HasSurfaceIndex(const octant::Device& device, const Blocks& surface, int leafSize,
                     const RegionArrays& regions) {
  return Cache::GetInstance().Holds<SurfaceIndex>(device, OfSurface(surface, leafSize, regions));
}

bool HasPointIndex(const octant::Device& device, const Blocks& points, int leafSize) {
  return Cache::GetInstance().Holds<PointIndex>(device, OfPoints(points, leafSize));
}

Workload PointWorkload(const Blocks& points, std::size_t queries) {
  return {points.Points.Total(), queries,
          [&points](const octant::Device& device) { return HasPointIndex(device, points); }};
}

bool AreSameSurface(const Blocks& one, const Blocks& other) {
  return one.Points.Total() == other.Points.Total() && one.CellCount() == other.CellCount() &&
         OfSurface(one, 0).HashContent() == OfSurface(other, 0).HashContent();
}

std::shared_ptr<const SurfaceIndex> FetchSurfaceIndex(Job& job, const Blocks& surface,
                                                      const std::string& inputName,
                                                      const octant::Progress& progress,
                                                      int leafSize, octant::Copies copies,
                                                      const RegionArrays& regions) {
  bool reused = true;
  const auto build = [&](octant::Copies kept) -> SurfaceIndex {
    reused = false;
    const Clock::time_point start = Clock::now();
    const Triangulation mesh(surface, regions);
    if (mesh.GetCells().Triangles.Total() == 0) {
      const bool mayBeSwapped = inputName != "Input" && surface.Points.Total() > 0;
      throw octant::Error("The " + inputName +
                          " is empty of faces: it has no polygons, strips or volume cells. " +
                          (mayBeSwapped ? "If the inputs are swapped, use Edit > Change Input."
                                        : "Choose a mesh."));
    }
    octant::report(progress, 0.5);
    return {
        octant::TriangleTree(job.Device, mesh.GetVertices(), mesh.GetTriangles(), leafSize, kept),
        mesh.GetCells(),
        BoundsOf(mesh),
        SecondsSince(start, job.Device),
        {}};
  };
  const auto fetch = [&](octant::Copies kept) {
    const Fingerprint fingerprint = OfSurface(surface, leafSize, regions, kept);
    return Cache::GetInstance().Fetch<SurfaceIndex>(job.Device, fingerprint, [&] {
      auto stored = LoadSurfaceIndex(job, surface, fingerprint);
      auto index = std::make_shared<SurfaceIndex>(stored ? std::move(*stored) : build(kept));
      index->Serial = NextSerial();
      return index;
    });
  };
  // Hardly any mesh has heaps of copies, and one without them needs only one tree for all filters.
  auto index = fetch(octant::Copies::Few);
  if (copies == octant::Copies::All && !index->Tree.surplusCopies().empty()) {
    index = fetch(copies);
  }
  job.NoteTree(reused);
  job.Skip(index->Tree.unusableCount(), "triangle", inputName);
  return index;
}

std::shared_ptr<PointIndex> BuildPointIndex(octant::Device& device, const Blocks& points,
                                            int leafSize) {
  const octant::PhaseClock::Building building;
  const Clock::time_point start = Clock::now();
  octant::PointTree tree(device, JoinPoints(points.Parts, GhostPoints::Drop), leafSize);
  const std::size_t unusable = tree.size() < tree.inputSize() ? CountUnusable(points) : 0;
  return std::make_shared<PointIndex>(
      PointIndex{std::move(tree), unusable, SecondsSince(start, device)});
}

std::shared_ptr<const PointIndex> FetchPointIndex(Job& job, const Blocks& points, int leafSize) {
  const Fingerprint fingerprint = OfPoints(points, leafSize);
  bool reused = true;
  auto index = Cache::GetInstance().Fetch<PointIndex>(job.Device, fingerprint, [&] {
    if (auto stored = LoadPointIndex(job, points, fingerprint)) {
      return std::make_shared<PointIndex>(std::move(*stored));
    }
    reused = false;
    return BuildPointIndex(job.Device, points, leafSize);
  });
  job.NoteTree(reused);
  return index;
}

} // namespace vtkOctant
