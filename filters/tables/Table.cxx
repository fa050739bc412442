#include "tables/Table.h"

#include <cmath>
#include <limits>

#include "execution/error.h"
#include "tables/Text.h"

namespace vtkOctant {

Table::Table(const std::filesystem::path& file, TableColumns columns, std::size_t limit)
    : FileName(file.string()),
      Columns(std::move(columns)),
      Content(ReadText(file, limit)),
      Found(FindLayout(this->Content, this->Columns, this->FileName)),
      Scanner(this->Found.Body, this->Found.Parting, this->Found.FirstLine) {}

bool Table::NextRow() {
  if (!this->Scanner.ReadRow(this->Current)) {
    return false;
  }
  if (!this->Found.Admits(this->Current)) {
    const std::size_t count = this->Current.Fields.size();
    throw octant::Error(this->Where() + "the row has " + std::to_string(count) +
                        (count == 1 ? " field" : " fields") + ", but the table " +
                        std::to_string(this->Found.Width) + ". " +
                        (count < this->Found.Width
                             ? "Fill in what is missing."
                             : "Put quotes around any name or number that holds the separator."));
  }
  return true;
}

bool Table::HasValue(std::size_t column) const {
  const std::size_t place = this->Found.Places[column];
  return place < this->Current.Fields.size() && !Bare(this->Current.Fields[place]).empty();
}

std::string_view Table::Field(std::size_t column) const {
  if (!this->HasValue(column)) {
    throw octant::Error(this->Where() + "the row " + Quoted(this->Current.Text) + " has no " +
                        std::string(this->Columns[column].Names[0]) +
                        ". Fill it in, or start the line with # to leave it out.");
  }
  return this->Current.Fields[this->Found.Places[column]];
}

std::string Table::Describe(std::size_t column) const {
  return this->Where() + "the " + std::string(this->Columns[column].Names[0]) + " " +
         Quoted(Bare(this->Field(column)));
}

std::string Table::Text(std::size_t column) const {
  std::string text = TextOf(this->Field(column));
  if (!IsUtf8(text)) {
    throw octant::Error(this->Describe(column) + " shows that the file is not in UTF-8. " +
                        SaveAsUtf8);
  }
  return text;
}

double Table::Number(std::size_t column) const {
  const std::string_view field = this->Field(column);
  const std::optional<double> value = ParseNumber(field);
  if (!value) {
    throw octant::Error(this->Describe(column) + " is not a number. Write one like 1234.5.");
  }
  if (field.find(this->Found.DecimalMark) == std::string_view::npos && LooksGrouped(field)) {
    throw octant::Error(this->Describe(column) +
                        " may have a decimal mark or a thousands separator. Write all numbers "
                        "with a decimal point and no separators.");
  }
  return *value;
}

std::optional<int> AsIndex(std::optional<double> value) {
  if (value && *value >= 0 && *value <= std::numeric_limits<int>::max() &&
      *value == std::floor(*value)) {
    return static_cast<int>(*value);
  }
  return std::nullopt;
}

} // namespace vtkOctant
