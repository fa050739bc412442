// The steps of one or more particle files, in the order of time.
#pragma once

#include <filesystem>

#include "execution/progress.h"
#include "particles/CloudShare.h"
#include "particles/Frame.h"

class vtkPolyData;

namespace vtkOctant {

class Series {
public:
  /// Finds the steps without reading their rows, and keeps no file open. Throws if there are none.
  Series(const std::vector<std::string>& files, const octant::Progress& progress);

  /// Ascending: the steps' own if all have one, and else 0, 1, 2. Empty for a lone table.
  std::vector<double> Times() const;

  /// About the series as a whole.
  const Warnings& Doubts() const { return this->Found; }

  /// Whether the file of that time is as it was when its steps were found.
  bool IsCurrent(double time) const;

  /// Reads the last step that is not after `time`, or else the first, and returns its time.
  double Read(double time, const std::string& columnNames, const CloudShare& share,
              const octant::Progress& progress, vtkPolyData* output, Warnings& warnings) const;

private:
  using Stamp = std::pair<std::size_t, std::filesystem::file_time_type>;

  struct Source {
    std::string Name;
    Stamp Version;
    ParticleFormat Format;
  };

  struct Entry {
    std::size_t File;
    StepIndex::Step Step;
    double Time = 0;
  };

  static Stamp StampOf(const std::string& file);
  void AddFile(const std::string& name, const octant::Progress& progress);
  void AssignTimes();
  const Entry& At(double time) const;

  std::vector<Source> Files;
  std::vector<Entry> Entries;
  Warnings Found;
};

} // namespace vtkOctant
