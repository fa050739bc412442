#include "tables/Table.h"

#include <cmath>
#include <limits>

#include "tables/FindLayout.h"

namespace vtkOctant {

Table::Table(const std::filesystem::path& file, TableColumns columns, std::size_t limit)
    : File(file, limit),
      Columns(std::move(columns)),
      Found(FindLayout(this->File.Text(), this->Columns, this->File.Name())),
      Current(this->File, this->Found, this->Found.Body, this->File.OffsetOf(this->Found.Body)) {}

std::string Table::Text(std::size_t column) const {
  return this->Current.Text(this->Found.Places[column], this->Columns[column].Names[0]);
}

double Table::Number(std::size_t column) const {
  return this->Current.Number(this->Found.Places[column], this->Columns[column].Names[0]);
}

std::optional<int> AsIndex(std::optional<double> value) {
  if (value && *value >= 0 && *value <= std::numeric_limits<int>::max() &&
      *value == std::floor(*value)) {
    return static_cast<int>(*value);
  }
  return std::nullopt;
}

} // namespace vtkOctant
