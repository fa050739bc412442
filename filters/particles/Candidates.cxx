#include "particles/Candidates.h"

#include <algorithm>

#include "input/Labels.h"
#include "support/Text.h"
#include "tables/Header.h"

namespace vtkOctant {

bool Candidate::MayBeCoordinate() const {
  return !this->IsTaken && this->HoldsNumbers() && !NamesNoCoordinate(this->PlainName) &&
         !NamesLabels(this->Title.Label);
}

bool Candidate::IsFree(std::string_view name) const {
  return !this->IsTaken && (this->Name == name || this->PlainName == name);
}

void Candidate::Rename(const Heading& heading) {
  this->Title = heading;
  this->Name = NameIn(heading.Label);
  this->PlainName = NameIn(WithoutLengthUnit(heading).Label);
}

Candidates SampleColumns(const Layout& shape) {
  Candidates columns(shape.Width);
  for (std::size_t place = 0; place < shape.Headings.size(); ++place) {
    columns[place].Rename(shape.Headings[place]);
  }
  std::vector<std::size_t> previous(columns.size());
  RowScanner scanner(shape.Body, shape.Parting);
  Row row;
  for (std::size_t count = 0; count < SampleSize && scanner.ReadRow(row); ++count) {
    if (shape.Skips(row) || !shape.Admits(row)) {
      continue;
    }
    for (std::size_t place = 0; place < row.Fields.size(); ++place) {
      Candidate& column = columns[place];
      const std::optional<std::size_t> whole = ParseCount(row.Fields[place]);
      column.AreQuoted &= IsQuoted(row.Fields[place]);
      column.AreCounts &= whole.has_value();
      column.CountUp &= whole && (column.IsUnused() || *whole == previous[place] + 1);
      column.HasLongInteger |= whole > std::size_t{1} << 53;
      previous[place] = whole.value_or(0);
      if (!IsMissingNumber(row.Fields[place])) {
        ++(IsNumber(row.Fields[place]) ? column.Numbers : column.Words);
      }
    }
  }
  return columns;
}

std::size_t FindFree(const Candidates& columns, const Synonyms& names) {
  for (const std::string_view name : names) {
    for (std::size_t place = 0; place < columns.size(); ++place) {
      if (columns[place].IsFree(name)) {
        return place;
      }
    }
  }
  return Layout::Absent;
}

std::string Listed(const Candidates& columns) {
  const auto hasSpace = [](const Candidate& column) {
    return column.Title.Label.find(' ') != std::string::npos;
  };
  const char* mark = std::any_of(columns.begin(), columns.end(), hasSpace) ? ", " : " ";
  std::string list;
  for (const Candidate& column : columns) {
    list += (list.empty() ? "" : mark) + (column.Title.Label.empty() ? "-" : column.Title.Label);
  }
  return Quoted(list);
}

octant::Error Unclear(const TextFile& file, const std::string& problem) {
  return octant::Error{file.Name() + ": " + problem + " " + NameThem};
}

} // namespace vtkOctant
