#include "particles/Series.h"

#include <algorithm>
#include <set>

#include "particles/Cloud.h"
#include "particles/Dump.h"
#include "particles/Listing.h"
#include "particles/Naming.h"
#include "support/InputFile.h"
#include "tables/Lines.h"
#include "tables/Search.h"

namespace vtkOctant {
namespace {

TextFile OpenParticleFile(const std::string& name) {
  try {
    return TextFile(name, 0);
  } catch (const NotText& error) {
    throw NotText(error.what() + std::string(" A binary dump is not supported: convert it with "
                                             "LAMMPS's tool binary2txt."));
  }
}

} // namespace

Series::Series(const std::vector<std::string>& files, const octant::Progress& progress) {
  if (files.empty()) {
    throw octant::Error("FileName is empty. Choose a particle file, or a series of them.");
  }
  const double share = 1 / static_cast<double>(files.size());
  for (const std::string& name : files) {
    const double done = share * static_cast<double>(this->Files.size());
    octant::report(progress, done);
    this->AddFile(name, octant::portion(progress, done, done + share));
  }
  if (this->Entries.empty()) {
    throw octant::Error(this->Found.front() + " That leaves nothing to read.");
  }
  this->AssignTimes();
}

Series::Stamp Series::StampOf(const std::string& file) {
  return {InputFile(file).Size(), std::filesystem::last_write_time(file)};
}

void Series::AddFile(const std::string& name, const octant::Progress& progress) {
  const Stamp version = StampOf(name);
  TextFile file = OpenParticleFile(name);
  StepIndex index;
  if (TrimEnd(file, file.All()).IsEmpty()) {
    this->Found.push_back(name + " is empty.");
  } else {
    index = (IsDump(HoldSample(file, file.All())) ? IndexDump : IndexListing)(file, progress,
                                                                              this->Found);
  }
  for (const StepIndex::Step& step : index.Steps) {
    this->Entries.push_back({this->Files.size(), step, step.Time.value_or(0)});
  }
  this->Files.push_back({name, version, index.Format});
}

void Series::AssignTimes() {
  std::vector<Entry>& entries = this->Entries;
  const auto hasTime = [](const Entry& entry) { return entry.Step.Time.has_value(); };
  if (std::all_of(entries.begin(), entries.end(), hasTime)) {
    const auto isEarlier = [](const Entry& a, const Entry& b) { return a.Time < b.Time; };
    // Of equals, it keeps the last.
    const std::set<Entry, decltype(isEarlier)> distinct(entries.rbegin(), entries.rend(),
                                                        isEarlier);
    const std::size_t repeats = entries.size() - distinct.size();
    const std::string start = "In " + this->Files[0].Name +
                              (this->Files.size() > 1 ? " and its series, " : ", ") +
                              std::to_string(repeats) + " of the steps' times come again";
    // A continued run starts by writing its last step again.
    if (repeats == 0 ||
        (distinct.size() > 1 && std::is_sorted(entries.begin(), entries.end(), isEarlier))) {
      if (repeats > 0) {
        this->Found.push_back(start +
                              ". Only the last step of each time is shown. If the files "
                              "are one per processor, open each by itself.");
      }
      entries.assign(distinct.begin(), distinct.end());
      return;
    }
    this->Found.push_back(start + ", so the steps were numbered 0, 1, 2 instead.");
  }
  for (std::size_t index = 0; index < entries.size(); ++index) {
    entries[index].Time = static_cast<double>(index);
  }
}

std::vector<double> Series::Times() const {
  std::vector<double> times;
  if (this->Entries.size() > 1 || this->Entries[0].Step.Time) {
    for (const Entry& entry : this->Entries) {
      times.push_back(entry.Time);
    }
  }
  return times;
}

const Series::Entry& Series::At(double time) const {
  const auto isPast = [time](const Entry& entry) { return entry.Time <= time; };
  return *(std::partition_point(this->Entries.begin() + 1, this->Entries.end(), isPast) - 1);
}

bool Series::IsCurrent(double time) const {
  const Source& source = this->Files[this->At(time).File];
  return StampOf(source.Name) == source.Version;
}

double Series::Read(double time, const std::string& columnNames, const CloudShare& share,
                    const octant::Progress& progress, vtkPolyData* output,
                    Warnings& warnings) const {
  const Entry& entry = this->At(time);
  const Source& source = this->Files[entry.File];
  TextFile file = OpenParticleFile(source.Name);
  const Span step = entry.Step.Text;
  // Each rank has found the steps by itself, perhaps while the file was growing.
  for (const Span other : share.Readers.Gather(step)) {
    if (other.Begin != step.Begin || other.End != step.End) {
      throw file.HasChanged();
    }
  }
  Frame frame = source.Format == ParticleFormat::Dump ? DumpFrame(file, step)
                                                      : ListingFrame(file, source.Format, step);
  Layout& shape = frame.Shape;
  if (TrimEnd(shape.Body).empty() && shape.Headings.empty()) {
    if (frame.Count != 0) {
      throw octant::Error(source.Name +
                          " has no rows of x, y and z. It needs three columns of "
                          "numbers, parted by spaces, tabs, commas or semicolons.");
    }
    return entry.Time;
  }
  FitToNames(shape, columnNames);
  ReadCloud(file, frame, ChooseColumns(file, frame, columnNames, warnings), share, progress, output,
            warnings);
  return entry.Time;
}

} // namespace vtkOctant
