// Reads any bytes as a particle file. Each must give a sound cloud or an octant::Error.

#include <tbb/global_control.h>
#include <unistd.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

#include <cmath>
#include <fstream>
#include <iostream>

#include "particles/Listing.h"
#include "particles/Offer.h"
#include "particles/Series.h"
#include "tables/Cursor.h"
#include "tables/Lines.h"
#include "tables/PlainRows.h"

namespace vtkOctant {
namespace {

void Require(bool holds, const char* claim) {
  if (!holds) {
    std::cerr << "It is not so that " << claim << ".\n";
    std::abort();
  }
}

class TemporaryFile {
public:
  TemporaryFile(std::string_view content, const char* extension)
      : Path(std::filesystem::temp_directory_path() /
             ("octant-fuzz-" + std::to_string(getpid()) + extension)) {
    std::ofstream(this->Path, std::ios::binary) << content;
  }
  ~TemporaryFile() { std::remove(this->Path.c_str()); }

  const std::string Path;
};

void ReadStep(const Series& series, double time, const char* columnNames) {
  vtkNew<vtkPolyData> cloud;
  Warnings warnings;
  series.Read(time, columnNames, {}, {}, cloud, warnings);
  const vtkIdType count = cloud->GetNumberOfPoints();
  Require(cloud->GetNumberOfVerts() == count, "each point has a vertex");
  vtkPointData* arrays = cloud->GetPointData();
  for (int index = 0; index < arrays->GetNumberOfArrays(); ++index) {
    Require(arrays->GetAbstractArray(index)->GetNumberOfTuples() == count,
            "each array has a value for each point");
  }
}

/// Whatever the quick way takes, the careful way must read alike.
void ComparePaths(const TextFile& file) {
  const Layout shape = FindParticleLayout(file.Text());
  Row first;
  RowScanner(shape.Body, shape.Parting).ReadRow(first);
  std::vector<double> numbers(shape.Width);
  std::vector<std::string> texts(shape.Width);
  Targets targets;
  for (std::size_t place = 0; place < std::min(shape.Width, first.Fields.size()); ++place) {
    if (IsNumber(first.Fields[place])) {
      targets.Numbers.push_back({place, "number", true, &numbers[place], 1});
    } else {
      targets.Texts.push_back({place, "text", &texts[place]});
    }
  }
  const PlainRows plain(shape, targets);
  for (std::string_view rest = shape.Body; targets.Numbers.size() >= 2 && !rest.empty();) {
    const std::string_view start = rest;
    if (plain.Take(rest, 0, 1) == 0) {
      TakeLine(rest);
      continue;
    }
    Cursor row(file, shape, Before(start, rest), file.OffsetOf(start));
    try {
      Require(row.NextRow(), "a plain row is a row");
      for (const NumberTarget& target : targets.Numbers) {
        const double number = row.Number(target.Place, target.Name);
        Require(number == *target.Values || (std::isnan(number) && std::isnan(*target.Values)),
                "numbers are alike");
      }
      for (const TextTarget& target : targets.Texts) {
        Require(row.Text(target.Place, target.Name) == *target.Values, "texts are alike");
      }
    } catch (const octant::Error&) {
      Require(false, "a plain row has no fault");
    }
  }
}

template <class Work>
void AllowRefusal(Work work) {
  try {
    work();
  } catch (const octant::Error& error) {
    Require(*error.what() != 0, "a refusal has a message");
  }
}

/// The first letters choose the file's name and ColumnNames, and are then a comment.
void ReadAsFile(std::string_view content) {
  const TemporaryFile file(content, StartsWith(content, "#pts") ? ".pts" : ".xyz");
  const char* columnNames = StartsWith(content, "#named") ? "id x y - r" : "";
  IsParticleFile(file.Path);
  AllowRefusal([&] { ComparePaths(TextFile(file.Path)); });
  AllowRefusal([&] {
    const Series series({file.Path}, {});
    const std::vector<double> times = series.Times();
    if (times.size() > 1) {
      AllowRefusal([&] { ReadStep(series, times.front(), columnNames); });
    }
    ReadStep(series, times.empty() ? 0 : times.back(), columnNames);
  });
}

} // namespace
} // namespace vtkOctant

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  // With one thread, an input always takes the same course.
  static const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 1);
  vtkOctant::ReadAsFile({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
