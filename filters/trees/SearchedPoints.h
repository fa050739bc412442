// The points that a filter searches among: on one rank just their tree, and under MPI this rank's
// own with a halo of the others'. All ranks call each function together.
#pragma once

#include "output/Arrays.h"
#include "parallel/Halo.h"
#include "points/population.h"
#include "trees/Trees.h"

namespace vtkOctant {

class SearchedPoints {
public:
  /// Those of the Input.
  explicit SearchedPoints(Job& job);
  /// Those of the job's second input, which has this name. Throws if it has no usable point.
  SearchedPoints(Job& job, const std::string& name);

  /// Those of all ranks, to choose lengths from. It lasts until Cover is called.
  const octant::Population& GetAll() const { return *this->All; }

  /// The tree to search, which holds all that is within reach of this rank's points of the Input.
  /// Under MPI this replaces the job's blocks and its output 0, so call it once, and before taking
  /// anything from those.
  const octant::PointTree& Cover(const Reach& reach);

  /// For a filter whose ranks share all points, and so need no halo.
  const octant::PointTree& GetTree() const { return this->Index->Tree; }

  bool IsSpread() const { return !this->Searched.Holders.IsAlone(); }
  const Halo& GetHalo() const { return this->Borrowed; }

  /// Gives borrowed points and duplicate ghosts the values of their owners, in all the arrays.
  void FillCopies(const PointArrays& arrays) const;

private:
  SearchedPoints(Job& job, Blocks& blocks, const std::optional<Share>& share, std::string name);

  Job& Work;
  Blocks& Searched;
  const std::optional<Share>& Origin;
  std::string Name;
  /// Under MPI it is first over the own points alone. That tree only serves to find the halo, and
  /// is not cached, so that a rank never holds two.
  std::shared_ptr<const PointIndex> Index;
  std::unique_ptr<octant::Population> All;
  Halo Borrowed;
};

} // namespace vtkOctant
