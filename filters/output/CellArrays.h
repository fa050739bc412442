// Results by triangle, written onto the cells that the triangles came from.
#pragma once

#include <cstdlib>
#include <memory>

#include "input/Triangles.h"
#include "output/Arrays.h"
#include "support/Parallel.h"

namespace vtkOctant {

/// Adds cell arrays to an output that has the cells which `map` leads to.
class CellArrays : public AttributeArrays {
public:
  CellArrays(vtkDataObject* output, const CellMap& map)
      : AttributeArrays(output, vtkDataObject::CELL), Map(map) {}

  /// A cell gets `valueOf(triangle)` of its triangles, joined in order by `merge(a, b)`. One
  /// without triangles, such as a line, a ghost or a volume's inner cell, gets `none`.
  template <class T, class ValueOf, class Merge>
  Column<T> AddMerged(const char* name, T none, ValueOf valueOf, Merge merge) {
    Column<T> column = this->Add<T>(name);
    tbb::parallel_for(std::size_t{0}, column.Parts.size(), [&](std::size_t part) {
      T* cells = column.Parts[part];
      ForEach(column.Values.Size(part), [=](std::size_t cell) { cells[cell] = none; });
      this->Map.ForEachCell(part, [&](vtkIdType cell, std::size_t first, std::size_t end) {
        T value = valueOf(first);
        for (std::size_t triangle = first + 1; triangle < end; ++triangle) {
          value = merge(value, valueOf(triangle));
        }
        cells[cell] = value;
      });
    });
    return column;
  }

  /// Gives each duplicate cell the values of the real one with its corners, in all the arrays added
  /// so far. Filters downstream read ghosts, to average cell data to points for one.
  void FillGhosts() const;

private:
  const CellMap& Map;
};

/// Host memory for a kernel's result on its way to AddMerged.
template <class T>
class ByTriangle {
public:
  explicit ByTriangle(const CellMap& map)
      : Size(map.Triangles.Total()), Values(NewMapped<T>(this->Size)) {}

  octant::Sink<T> GetSink() const { return octant::sinkInto(this->Values.get()); }
  void Fill(T value) const {
    ForEach(this->Size, [=, values = this->Values.get()](std::size_t at) { values[at] = value; });
  }
  T& operator[](std::size_t triangle) { return this->Values.get()[triangle]; }
  const T& operator[](std::size_t triangle) const { return this->Values.get()[triangle]; }

private:
  std::size_t Size;
  Mapped<T> Values;
};

} // namespace vtkOctant
