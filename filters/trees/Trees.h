// The trees over a filter's inputs, from the cache, from an open file or newly built. Fetching one
// notes in the job whether it was reused and what it skipped; `inputName` is the input's name in
// messages.
#pragma once

#include "geometry/box.h"
#include "input/Bodies.h"
#include "pipeline/Job.h"
#include "points/point_tree.h"
#include "trees/Fingerprint.h"

namespace vtkOctant {

struct StoredTrees;

/// Where in an .octant file a tree was loaded from. Empty for one that was built.
struct StoredPlace {
  std::weak_ptr<const StoredTrees> File;
  std::size_t Section = 0;
};

struct SurfaceIndex {
  octant::TriangleTree Tree;
  CellMap Cells;
  /// Around the triangles that have an area.
  octant::Box Bounds;
  double BuildSeconds;
  StoredPlace Origin;
  /// No other index of the process has it, so it names this one in the keys of what is made from
  /// it.
  std::uint64_t Serial = 0;

  double GetDiagonal() const { return length(this->Bounds.size()); }
  std::size_t bytes() const { return this->Tree.bytes(); }
};

/// Its ids are those of Blocks::Points. Ghost points are left out.
struct PointIndex {
  octant::PointTree Tree;
  std::size_t UnusableCount;
  double BuildSeconds;

  std::size_t bytes() const { return this->Tree.bytes(); }
};

/// Those of the settings' arrays that divide a volume of the mesh. Mostly there are none, and then
/// all filters share one tree.
RegionArrays FindRegionArrays(const Blocks& mesh, const BodySettings& settings);

/// What the trees are known by.
Fingerprint OfPoints(const Blocks& points, int leafSize = octant::PointTree::defaultLeafSize);
Fingerprint OfSurface(const Blocks& surface, int leafSize, const RegionArrays& regions = {},
                      octant::Copies copies = octant::Copies::Few);

bool HasSurfaceIndex(const octant::Device& device, const Blocks& surface,
                     int leafSize = octant::TriangleTree::defaultLeafSize,
                     const RegionArrays& regions = {});
bool HasPointIndex(const octant::Device& device, const Blocks& points,
                   int leafSize = octant::PointTree::defaultLeafSize);

/// Of so many queries on the tree over `points`, which must outlive it.
Workload PointWorkload(const Blocks& points, std::size_t queries);

/// Whether both have the same points and cells.
bool AreSameSurface(const Blocks& one, const Blocks& other);

/// Throws if there is no triangle. `progress` is told of the steps before the last.
std::shared_ptr<const SurfaceIndex> FetchSurfaceIndex(
    Job& job, const Blocks& surface, const std::string& inputName, const octant::Progress& progress,
    int leafSize = octant::TriangleTree::defaultLeafSize,
    octant::Copies copies = octant::Copies::Few, const RegionArrays& regions = {});

/// Past the cache.
std::shared_ptr<PointIndex> BuildPointIndex(octant::Device& device, const Blocks& points,
                                            int leafSize = octant::PointTree::defaultLeafSize);

/// What it skipped is left for the caller to note. Most take SearchedPoints, which does.
std::shared_ptr<const PointIndex> FetchPointIndex(
    Job& job, const Blocks& points, int leafSize = octant::PointTree::defaultLeafSize);

} // namespace vtkOctant
