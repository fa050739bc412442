// Reads a large table on all cores, straight into the caller's arrays.
//
// Each line of the text has a *slot* in those arrays, so that a thread knows where its rows go
// without waiting for the others. Comments and empty lines leave slots unused.
#pragma once

#include "execution/progress.h"
#include "support/Ranges.h"
#include "tables/Layout.h"
#include "tables/TextFile.h"

namespace vtkOctant {

/// Where the numbers of one column go: to `Values[slot * Stride]`.
struct NumberTarget {
  std::size_t Place;
  std::string Name;
  /// Otherwise an empty field is NaN.
  bool IsRequired;
  double* Values;
  std::size_t Stride;
};

struct TextTarget {
  std::size_t Place;
  std::string Name;
  std::string* Values;
};

struct Targets {
  std::vector<NumberTarget> Numbers;
  std::vector<TextTarget> Texts;
};

class BulkReader {
public:
  /// Each part is a run of whole rows of the file. The file and the layout must outlive the reader.
  BulkReader(const TextFile& file, const Layout& layout,
             const std::vector<std::string_view>& parts);

  /// By part.
  const Ranges& Slots() const { return this->PartSlots; }

  /// Returns the slots that hold rows, in order, or nothing if all do. Of several faulty rows, it
  /// throws for the first.
  std::optional<std::vector<std::size_t>> Read(const Targets& targets,
                                               const octant::Progress& progress) const;

private:
  void AddBlocks(std::string_view part);
  std::size_t ReadBlock(std::size_t block, const Targets& targets) const;

  const TextFile& File;
  const Layout& Shape;
  /// The shares of the threads.
  std::vector<std::string_view> Blocks;
  Ranges BlockSlots;
  Ranges PartSlots;
};

} // namespace vtkOctant
