// The columns of a particle file, while their meaning is sought.
#pragma once

#include "particles/Frame.h"
#include "particles/Vocabulary.h"

namespace vtkOctant {

constexpr const char* NameThem =
    "Name the columns in a header, or in ColumnNames, as in \"id x y z radius\".";

struct Candidate {
  bool IsUnused() const { return this->Numbers + this->Words == 0; }
  bool HoldsNumbers() const { return this->Numbers > this->Words; }
  /// Whether it is not taken, and has numbers of no known meaning.
  bool MayBeCoordinate() const;
  /// Whether it is not taken, and has that name.
  bool IsFree(std::string_view name) const;

  void Rename(const Heading& heading);

  Heading Title;
  /// With and without a unit of length at its end.
  std::string Name, PlainName;
  /// It is part of the position or of an array, or is to be left out.
  bool IsTaken = false;
  /// Of its first values.
  std::size_t Numbers = 0, Words = 0;
  /// They are all in quotes; all digits; and each one more than the last.
  bool AreQuoted = true, AreCounts = true, CountUp = true;
  /// One is a whole number that a double would round.
  bool HasLongInteger = false;
};

/// By field.
using Candidates = std::vector<Candidate>;

/// With the names of the header.
Candidates SampleColumns(const Layout& shape);

/// The column that is still free and has the best of the names, or Layout::Absent.
std::size_t FindFree(const Candidates& columns, const Synonyms& names);

/// Their labels, for a message.
std::string Listed(const Candidates& columns);

/// The error for columns whose meaning is in doubt.
octant::Error Unclear(const TextFile& file, const std::string& problem);

} // namespace vtkOctant
