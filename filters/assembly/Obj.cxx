#include <array>
#include <cmath>
#include <vector>

#include "assembly/Formats.h"
#include "assembly/Words.h"
#include "tables/Table.h"

namespace vtkOctant {
namespace {

/// Empty at the end of a statement, which a comment ends and a backslash carries to the next line.
std::string_view NextArgument(Words& words) {
  std::string_view word = words.Next();
  while (word == "\\" && words.NextLine()) {
    word = words.Next();
  }
  // After a point it is no comment, but how some compilers spell NaN and infinity.
  if (const std::size_t comment = word.find('#');
      comment != std::string_view::npos && (comment == 0 || word[comment - 1] != '.')) {
    words.SkipRestOfLine();
    return word.substr(0, comment);
  }
  if (!word.empty() && word.back() == '\\') {
    word.remove_suffix(1);
    words.NextLine();
  }
  return word;
}

/// A corner's vertex comes before any slash. It counts from 1, or back from the latest if negative.
vtkIdType PointOf(const Words& words, std::string_view corner, vtkIdType pointCount) {
  const double number = words.NumberOf(corner.substr(0, corner.find('/')));
  if (number == 0 || !AsIndex(std::fabs(number))) {
    throw words.Fault(Quoted(corner) + " in place of a vertex's number");
  }
  return static_cast<vtkIdType>(number) + (number > 0 ? -1 : pointCount);
}

} // namespace

vtkSmartPointer<vtkPolyData> ParseObj(std::string_view bytes) {
  vtkSmartPointer<vtkPolyData> mesh = EmptyMesh(VTK_DOUBLE);
  vtkPoints* points = mesh->GetPoints();
  Words words(bytes);
  std::vector<vtkIdType> corners;
  const auto coordinate = [&] { return words.NumberOf(NextArgument(words)); };
  while (words.NextLine()) {
    const std::string_view statement = words.Next();
    if (IsKeyword(statement, "v")) {
      points->InsertNextPoint(std::array{coordinate(), coordinate(), coordinate()}.data());
    } else if (IsKeyword(statement, "f")) {
      corners.clear();
      for (auto corner = NextArgument(words); !corner.empty(); corner = NextArgument(words)) {
        corners.push_back(PointOf(words, corner, points->GetNumberOfPoints()));
      }
      if (corners.size() < 3) {
        throw words.Fault("a face with fewer than three corners");
      }
      mesh->GetPolys()->InsertNextCell(static_cast<vtkIdType>(corners.size()), corners.data());
    } else if (IsKeyword(statement, "surf")) {
      throw words.Fault("a free-form surface in place of polygons");
    }
  }
  return mesh;
}

} // namespace vtkOctant
