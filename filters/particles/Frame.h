// What the formats of particle files have in common: steps, each of which is a table.
#pragma once

#include "particles/SimulationBox.h"
#include "tables/Layout.h"
#include "tables/TextFile.h"

namespace vtkOctant {

using Warnings = std::vector<std::string>;

enum class ParticleFormat {
  Table,
  /// A table in Leica's order of columns, in which each count line starts another scan.
  Pts,
  /// Frames of a count, a comment, and rows that start with an element.
  Xyz,
  Dump
};

/// Where a file's steps are. It stays valid while the file is closed.
struct StepIndex {
  struct Step {
    Span Text;
    std::optional<double> Time;
  };

  ParticleFormat Format = ParticleFormat::Table;
  std::vector<Step> Steps;
};

/// A step whose head has been read. Its layout views the part of the file that is held, and so has
/// only the first rows.
struct Frame {
  ParticleFormat Format = ParticleFormat::Table;
  Layout Shape;
  /// All of them, and if there are several scans, those of each.
  Span Rows;
  std::vector<Span> Scans;
  /// How many there should be, and the offset of the line that says so.
  std::optional<std::size_t> Count;
  std::size_t CountOffset = 0;
  std::optional<SimulationBox> Box;
  /// The step's number, the simulated time, and the name of the system of units.
  std::optional<double> Number, Time;
  std::string Units;
};

} // namespace vtkOctant
