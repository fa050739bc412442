// The points of any data set, read in place or generated chunk by chunk.
#pragma once

#include <array>

#include "geometry/points.h"
#include "input/Blocks.h"

namespace vtkOctant {

/// The points of one data set, which must outlive it. May be read from many threads at once.
class PointReader {
public:
  explicit PointReader(vtkDataSet* data);

  /// Whether the coordinates are stored as float.
  bool IsFloat() const;

  /// For float and double.
  template <class T>
  void Read(std::size_t first, std::size_t count, octant::Vec3<T>* target) const;

  octant::Vec3d operator[](std::size_t id) const {
    octant::Vec3d point{};
    this->Read(id, 1, &point);
    return point;
  }

  /// Null for a data set whose points are implicit.
  vtkDataArray* GetCoordinates() const { return this->Coordinates; }

private:
  template <class T, class PointAt>
  void ReadGrid(std::size_t first, std::size_t count, octant::Vec3<T>* target,
                PointAt pointAt) const;

  vtkDataSet* Data;
  vtkDataArray* Coordinates = nullptr;
  /// Of an image or a rectilinear grid.
  const int* Extent = nullptr;
  const double* IndexToPosition = nullptr;
  std::array<vtkDataArray*, 3> Axes{};
};

/// Single points by their place in Blocks::Points. The blocks must outlive it.
class JoinedReader {
public:
  explicit JoinedReader(const Blocks& blocks);

  octant::Vec3d operator[](std::size_t id) const {
    const std::size_t part = this->Points.PartOf(id);
    return this->Parts[part][id - this->Points.Start(part)];
  }

private:
  const Ranges& Points;
  std::vector<PointReader> Parts;
};

enum class GhostPoints {
  Keep,
  /// Reads them as NaN, which keeps them out of a tree and leaves all ids as they are.
  Drop
};

/// The points of all the data sets, which must outlive the result. It is float if they all are.
octant::PointSource JoinPoints(const std::vector<Block>& blocks, GhostPoints ghosts);

/// The largest relative error with which any block stores its coordinates.
double CoarsestRoundoff(const Blocks& blocks);

/// Counts the points that are not usable, ghosts aside.
std::size_t CountUnusable(const Blocks& blocks);

/// Whether all blocks with points have a point array of three components of this name.
bool HasVectors(const Blocks& blocks, const std::string& name);

/// That array over all blocks, which must outlive the result; empty if `name` chooses none.
/// Throws if a block lacks it; `property` is the selector that named it.
octant::PointSource JoinVectors(const Blocks& blocks, const std::string& name,
                                const std::string& property);

/// The point array of this name over all blocks, which must outlive the result.
struct JoinedScalars {
  /// Throws if a block with points lacks the array; `property` is the selector that named it.
  JoinedScalars(const Blocks& blocks, const std::string& name, const std::string& property);

  octant::Source<double> Values;
  /// The relative error with which the values were stored.
  double Roundoff = octant::doubleRoundoff;
};

} // namespace vtkOctant
