// The point arrays of all blocks, matched by name.
#pragma once

#include <vtkSmartPointer.h>

#include <cstdint>
#include <functional>

#include "execution/transfer.h"
#include "input/Blocks.h"

namespace vtkOctant {

/// One point array over all blocks, which must outlive it.
class JoinedArray {
public:
  /// Numbers, texts and variants do not mix, and neither do tuples of different lengths. Where
  /// blocks use one name for several of those, the later ones get a suffix.
  static std::vector<JoinedArray> AllOf(const Blocks& blocks);

  /// An array of this name and kind, with undefined values.
  vtkSmartPointer<vtkAbstractArray> NewArray(std::size_t tuples) const;
  void NameComponents(vtkAbstractArray* array) const { array->CopyComponentNames(this->First); }

  /// Writes the tuples of some points to an array from NewArray, from its tuple `first` on. The id
  /// -1, and a block that lacks the array, give NaN, -1 or an empty text. Thread safe.
  void Gather(const std::int32_t* ids, std::size_t count, vtkAbstractArray* target,
              std::size_t first) const;

  /// Of a numeric array, with NaN for a block that lacks it. It reads from this object.
  octant::Source<double> GetComponent(int component) const;

  /// Whether its values may be averaged: they are real numbers, and not whole ones under a name
  /// such as Type, Label or ClusterId.
  bool IsQuantity() const;
  std::size_t BytesPerTuple() const;

  /// May be empty.
  std::string Name;
  /// One that holds the values of all blocks.
  int Type;
  int Components;
  /// Those that it has in its first block.
  std::vector<int> Roles;
  /// By part. Null where a block lacks it.
  std::vector<vtkAbstractArray*> Parts;

private:
  JoinedArray(const Blocks& blocks, vtkAbstractArray* first, std::vector<int> roles);

  bool IsReal() const { return this->Type == VTK_FLOAT || this->Type == VTK_DOUBLE; }
  bool IsWhole() const;
  bool Accepts(vtkAbstractArray* array) const;
  void Add(std::size_t part, vtkAbstractArray* array);

  const Ranges* Points;
  vtkAbstractArray* First;
};

/// The vtkDataSetAttributes::AttributeTypes that an array has.
std::vector<int> RolesOf(vtkPointData* arrays, vtkAbstractArray* array);

/// The first of `name`, `name_2`, `name_3`... that is not taken.
std::string FreeName(const std::string& name,
                     const std::function<bool(const std::string&)>& isTaken);

} // namespace vtkOctant
