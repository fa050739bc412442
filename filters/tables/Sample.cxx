#include "tables/Sample.h"

#include <algorithm>
#include <map>

#include "tables/Header.h"

namespace vtkOctant {
namespace {

bool IsUnit(std::string_view field) {
  field = Bare(field);
  return field.find_first_not_of("-=") == std::string_view::npos || IsLengthUnit(field) ||
         field.front() == '[' || field.front() == '(' || field.substr(0, 2) == "1/";
}

bool HoldsValues(const Row& row, const TableColumns& columns) {
  std::vector<std::string_view> unused = row.Fields;
  std::size_t anyText = 0;
  for (const TableColumn& column : columns) {
    if (column.Presence == TableColumn::Need::Required && column.Holds == nullptr) {
      ++anyText;
    } else if (column.Presence == TableColumn::Need::Required) {
      const auto value = std::find_if(unused.begin(), unused.end(), column.Holds);
      if (value == unused.end()) {
        return false;
      }
      unused.erase(value);
    }
  }
  return !row.IsComment && unused.size() >= anyText;
}

} // namespace

Sample::Sample(std::string_view text, Separator separator, const TableColumns& columns,
               bool isOpen) {
  RowScanner scanner(text, separator);
  Row row;
  for (std::size_t count = 0; count < SampleSize && scanner.ReadRowOrComment(row);) {
    row.IsComment = row.IsComment || (isOpen && IsRemark(row));
    this->Rows.push_back(row);
    count += row.IsComment ? 0 : 1;
  }
  this->NextWithValues.assign(this->Rows.size() + 1, this->Rows.size());
  for (std::size_t index = this->Rows.size(); index-- > 0;) {
    this->NextWithValues[index] =
        HoldsValues(this->Rows[index], columns) ? index : this->NextWithValues[index + 1];
  }
}

RowAt Sample::NextRow(RowAt from) const {
  return std::find_if(from, this->End(), [](const Row& row) { return !row.IsComment; });
}

RowAt Sample::BelowHeader(RowAt header) const {
  const auto first = this->NextRow(header + 1);
  // A value may start as a unit does: "1/base.stl".
  const bool isUnits = first != this->End() && HoldsUnits(*first) && !this->HasValues(first);
  return isUnits ? this->NextRow(first + 1) : first;
}

RowAt Sample::TypicalRow() const {
  std::map<std::size_t, std::size_t> counts;
  auto typical = this->NextValues(this->Begin());
  for (auto row = typical; row != this->End(); row = this->NextValues(row + 1)) {
    const std::size_t count = ++counts[row->Fields.size()];
    if (row->Fields.size() == typical->Fields.size() || count > counts[typical->Fields.size()]) {
      typical = row;
    }
  }
  return typical;
}

bool HoldsUnits(const Row& row) {
  return std::all_of(row.Fields.begin(), row.Fields.end(), IsUnit);
}

} // namespace vtkOctant
