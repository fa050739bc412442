// Decides what each column of a particle file is, from its name and its first values.
#pragma once

#include "particles/Frame.h"
#include "tables/TextFile.h"

namespace vtkOctant {

/// A point array, and the columns that make it.
struct ParticleArray {
  enum class Kind {
    Measure,
    Radius,
    /// It is halved.
    Diameter,
    /// Integers, if all its values are whole.
    Labels,
    /// Bytes, if all its values are.
    Color,
    Text
  };

  std::string Name;
  Kind Holds;
  /// By component.
  std::vector<std::size_t> Places;
};

struct ParticleColumns {
  /// By field.
  std::vector<std::string> Labels;
  /// The z of a flat table is Layout::Absent.
  std::array<std::size_t, 3> Position{};
  /// The coordinate is a fraction of the box.
  std::array<bool, 3> IsScaled{};
  std::vector<ParticleArray> Arrays;
};

/// The user's `columnNames` replace the header's, from the left. Throws if the position is in
/// doubt, and warns if only other columns are.
ParticleColumns ChooseColumns(const TextFile& file, const Frame& frame,
                              const std::string& columnNames, Warnings& warnings);

} // namespace vtkOctant
