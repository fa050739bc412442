#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "input/Blocks.h"

class vtkCellArray;

namespace vtkOctant {

/// Names all that a tree is made from, in two ways. The identity costs nothing and matches while
/// nothing is modified. The content also matches what a reader rebuilds at each time step.
/// It refers to the data, which must outlive it.
class Fingerprint {
public:
  using Hash = std::array<std::uint64_t, 2>;

  void AddNumber(std::uint64_t number);
  /// The array may be null.
  void AddArray(vtkDataArray* array);
  /// Scripts often edit an array in place and mark only its data set as modified. With this, the
  /// identity notices.
  void AddRevision(const Blocks& blocks) { this->Identity.push_back(blocks.Revision); }
  /// Coordinates and ghost flags.
  void AddPoints(const Blocks& blocks);
  /// Connectivity, ghost flags, and how the blocks belong together.
  void AddCells(const Blocks& blocks);
  /// Those of poly data, which AddCells only counts.
  void AddLines(const Blocks& blocks);
  /// The cell array of this name on each block. An empty name stands for none.
  void AddLabels(const Blocks& blocks, const std::string& array);
  /// For what is made from a mesh but named without it: adds to the origins alone.
  void AddOrigin(const Blocks& mesh);

  /// The arrays without which no one would ask for this again.
  const std::vector<vtkDataArray*>& GetOrigins() const { return this->Origins; }
  const std::vector<std::uint64_t>& GetIdentity() const { return this->Identity; }
  /// Reads all the arrays, in parallel, the first time.
  Hash HashContent() const;

private:
  void AddObject(vtkObject* object);
  void AddCellList(vtkCellArray* cells);
  template <class T>
  void AddNumbers(const T* values, int count);

  std::vector<std::uint64_t> Identity;
  std::vector<std::uint64_t> Numbers;
  std::vector<vtkDataArray*> Arrays;
  std::vector<vtkDataArray*> Origins;
  mutable std::optional<Hash> Content;
};

Fingerprint::Hash HashBytes(const void* bytes, std::size_t size);

} // namespace vtkOctant
