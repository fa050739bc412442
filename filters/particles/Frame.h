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
    /// Offsets in the text.
    std::size_t Begin, End;
    std::optional<double> Time;
  };

  void Add(const TextFile& file, std::string_view step, std::optional<double> time) {
    const std::size_t begin = file.OffsetOf(step);
    this->Steps.push_back({begin, begin + step.size(), time});
  }

  ParticleFormat Format = ParticleFormat::Table;
  std::vector<Step> Steps;
};

/// A step whose head has been read.
struct Frame {
  ParticleFormat Format = ParticleFormat::Table;
  Layout Shape;
  /// The rows, by scan.
  std::vector<std::string_view> Parts;
  /// How many there should be, and the line that says so.
  std::optional<std::size_t> Count;
  std::string_view CountLine;
  std::optional<SimulationBox> Box;
  /// The step's number, the simulated time, and the name of the system of units.
  std::optional<double> Number, Time;
  std::string Units;
};

} // namespace vtkOctant
