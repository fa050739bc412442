// The arrays that a filter adds, and the sinks through which kernels fill them.
#pragma once

#include <vtkFieldData.h>

#include <initializer_list>

#include "execution/transfer.h"
#include "geometry/vec3.h"
#include "input/Ghosts.h"
#include "input/Triangles.h"
#include "support/Memory.h"
#include "support/Parallel.h"

namespace vtkOctant {

/// One array on every block. It is a handle: copies write to the same arrays.
template <class T>
struct Column {
  /// Calls `write(source, target, count)` on the pieces of a chunk of joined values.
  template <class Value, class Write>
  void Scatter(std::size_t first, std::size_t count, const Value* chunk, Write write) const {
    this->Values.Split(first, count, [&](const Ranges::Piece& piece) {
      write(chunk + piece.InRun, this->Parts[piece.Part] + piece.InPart, piece.Count);
    });
  }

  T& operator[](std::size_t value) const {
    const std::size_t part = this->Values.PartOf(value);
    return this->Parts[part][value - this->Values.Start(part)];
  }

  std::vector<T*> Parts;
  Ranges Values;
};

template <class T>
octant::Sink<T> SinkInto(const Column<T>& column) {
  return [column](std::size_t first, std::size_t count, const T* chunk) {
    column.Scatter(first, count, chunk, [](const T* source, T* target, std::size_t size) {
      std::copy_n(source, size, target);
    });
  };
}

/// For a column of three components.
octant::Sink<octant::Vec3d> VectorsInto(const Column<double>& column);

/// Counts the points of all ranks, ghosts aside, for whose value in the column the predicate holds.
template <class T, class Predicate>
std::size_t CountRealPoints(const Blocks& blocks, const Column<T>& column, Predicate holds) {
  std::size_t count = 0;
  for (std::size_t part = 0; part < blocks.Parts.size(); ++part) {
    const GhostFlags ghosts = GhostPointsOf(blocks.Parts[part].Data);
    const T* values = column.Parts[part];
    count += CountIf(blocks.Summarizes(part) ? blocks.Points.Size(part) : 0,
                     [=](std::size_t point) { return holds(values[point]) && !ghosts[point]; });
  }
  return blocks.Holders.Sum(count);
}

/// A sink that hands each chunk to both, so that one download serves two arrays. Either may be
/// empty.
template <class T>
octant::Sink<T> Both(const octant::Sink<T>& one, const octant::Sink<T>& other) {
  if (!one || !other) {
    return one ? one : other;
  }
  return [=](std::size_t first, std::size_t count, const T* chunk) {
    one(first, count, chunk);
    other(first, count, chunk);
  };
}

/// Adds arrays to all the blocks of an output, which must outlive it and its sinks.
class AttributeArrays {
public:
  template <class T>
  Column<T> Add(const char* name, int components = 1) {
    Column<T> column;
    std::vector<vtkDataArray*>& arrays = this->Added.emplace_back();
    for (const Block& block : this->Output.Parts) {
      const ArrayPointer<T> array = NewArray<T>(name, 0, components);
      block.Data->GetAttributes(this->Attribute)->AddArray(array);
      arrays.push_back(array);
      column.Values.Append(block.Data->GetNumberOfElements(this->Attribute) * components);
    }
    AllocateValues(arrays, column.Values);
    for (vtkDataArray* array : arrays) {
      column.Parts.push_back(vtkAOSDataArrayTemplate<T>::FastDownCast(array)->GetPointer(0));
    }
    return column;
  }

  octant::Sink<octant::Vec3d> AddVectors(const char* name);

  /// Adds ids that the kernels number through all `items` of `blocks`, with -1 for none. An item's
  /// id is `idOf(part, index in the part)`. Composites also get the array `blockName`.
  template <class IdOf>
  octant::Sink<std::int32_t> AddIds(const char* name, const char* blockName, int components,
                                    const Blocks& blocks, const Ranges& items, IdOf idOf) {
    const Column<vtkIdType> ids = this->Add<vtkIdType>(name, components);
    const bool composite = blocks.IsComposite;
    const Column<int> numbers = composite ? this->Add<int>(blockName, components) : Column<int>();
    return [=, &blocks, &items](std::size_t first, std::size_t count, const std::int32_t* chunk) {
      const auto partOf = [&](std::int32_t item) {
        return blocks.Parts.size() > 1 ? items.PartOf(item) : 0;
      };
      ids.Scatter(first, count, chunk, [&](auto* source, vtkIdType* target, std::size_t size) {
        std::transform(source, source + size, target, [&](std::int32_t item) -> vtkIdType {
          if (item < 0) {
            return -1;
          }
          const std::size_t part = partOf(item);
          return idOf(part, item - items.Start(part));
        });
      });
      if (composite) {
        numbers.Scatter(first, count, chunk, [&](auto* source, int* target, std::size_t size) {
          std::transform(source, source + size, target, [&](std::int32_t item) {
            return item < 0 ? -1 : blocks.Parts[partOf(item)].Number;
          });
        });
      }
    };
  }

  /// Adds ids of the points of `blocks`.
  octant::Sink<std::int32_t> AddPointIds(const char* name, const char* blockName, int components,
                                         const Blocks& blocks);

  /// Takes triangles of `mesh`, and adds the ids of their cells.
  octant::Sink<std::int32_t> AddCellIds(const char* name, const char* blockName, const Blocks& mesh,
                                        const CellMap& cells);

  /// Array by array, and within that block by block.
  const std::vector<std::vector<vtkDataArray*>>& GetAdded() const { return this->Added; }

  /// Makes an array the active scalars, by which ParaView colours the output.
  void Show(const char* name) const;

protected:
  /// `attribute` is a vtkDataObject::AttributeTypes.
  AttributeArrays(vtkDataObject* output, int attribute) : Output(output), Attribute(attribute) {}

  Blocks Output;
  std::vector<std::vector<vtkDataArray*>> Added;

private:
  int Attribute;
};

class PointArrays : public AttributeArrays {
public:
  explicit PointArrays(vtkDataObject* output) : AttributeArrays(output, vtkDataObject::POINT) {}

  /// Gives each duplicate point its owner's values, in all the arrays added so far.
  void FillGhosts(const std::vector<GhostCopy>& copies) const;
};

/// Adds a field array of one tuple.
template <class T>
void AddField(vtkFieldData* fields, const char* name, std::initializer_list<T> tuple) {
  const ArrayPointer<T> array = NewArray<T>(name, 1, static_cast<int>(tuple.size()));
  std::copy(tuple.begin(), tuple.end(), array->GetPointer(0));
  fields->AddArray(array);
}

void AddField(vtkFieldData* fields, const char* name, const char* text);

/// Adds a field array with a tuple for each value, as a column of a table.
template <class T>
void AddFieldRows(vtkFieldData* fields, const char* name, const std::vector<T>& values) {
  const ArrayPointer<T> array = NewArray<T>(name, values.size());
  std::copy(values.begin(), values.end(), array->GetPointer(0));
  fields->AddArray(array);
}

void AddFieldRows(vtkFieldData* fields, const char* name, const std::vector<std::string>& texts);

/// Where the array `result` shows that a filter has run on this data before, removes that
/// run's optional arrays, which would not match the new results beside them.
void DropEarlierResults(vtkDataObject* output, const char* result,
                        std::initializer_list<const char*> arrays,
                        std::initializer_list<const char*> fields,
                        int attribute = vtkDataObject::POINT);

/// Adds the fields to the output and to each of its blocks, so that they survive Extract Block.
void AttachFields(vtkFieldData* fields, vtkDataObject* output);

} // namespace vtkOctant
