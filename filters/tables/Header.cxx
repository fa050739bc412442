#include "tables/Header.h"

#include <algorithm>

#include "tables/Text.h"

namespace vtkOctant {
namespace {

/// Without what is in brackets, and without the mark of a comment.
std::string WithoutUnits(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" #/%!"), line.size()));
  std::string rest;
  int depth = 0;
  for (const char letter : line) {
    depth += letter == '[' || letter == '(' ? 1 : 0;
    if (depth == 0) {
      rest += letter;
    } else if (letter == ']' || letter == ')') {
      --depth;
    }
  }
  return rest;
}

std::string NameIn(std::string_view field) {
  std::string name = LowerCase(Bare(field));
  const auto isPunctuation = [](unsigned char byte) {
    return byte < 0x80 && (byte < 'a' || byte > 'z') && (byte < '0' || byte > '9');
  };
  name.erase(std::remove_if(name.begin(), name.end(), isPunctuation), name.end());
  return name;
}

bool Contains(const std::vector<std::size_t>& places, std::size_t place) {
  return std::find(places.begin(), places.end(), place) != places.end();
}

} // namespace

Header::Header(const Row& row, Separator separator, const TableColumns& columns)
    : Places(columns.size(), Layout::Absent) {
  const std::string line = WithoutUnits(row.Text);
  if (Row names; RowScanner(line, separator).ReadRow(names)) {
    std::transform(names.Fields.begin(), names.Fields.end(), std::back_inserter(this->Names),
                   NameIn);
  }
  for (std::size_t column = 0; column < columns.size(); ++column) {
    for (const std::string_view name : columns[column].Names) {
      const auto found = std::find(this->Names.begin(), this->Names.end(), name);
      const std::size_t place = found - this->Names.begin();
      if (found != this->Names.end() && !Contains(this->Places, place)) {
        if (std::find(found + 1, this->Names.end(), name) != this->Names.end()) {
          this->Repeated = name;
        }
        this->Places[column] = place;
        ++this->NamedCount;
        break;
      }
    }
  }
}

void Header::PlaceUnnamed(const TableColumns& columns) {
  std::vector<std::size_t> fields;
  for (std::size_t field = 0; field < this->Names.size(); ++field) {
    if (!this->Names[field].empty() && !Contains(this->Places, field)) {
      fields.push_back(field);
    }
  }
  std::vector<std::size_t> unnamed;
  std::size_t required = 0;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const TableColumn::Need need = columns[column].Presence;
    if (this->Places[column] == Layout::Absent && need != TableColumn::Need::OnlyIfNamed) {
      unnamed.push_back(column);
      required += need == TableColumn::Need::Required ? 1 : 0;
    }
  }
  if (fields.size() >= required && fields.size() <= unnamed.size()) {
    for (std::size_t index = 0; index < fields.size(); ++index) {
      this->Places[unnamed[index]] = fields[index];
    }
  }
}

const TableColumn* Header::Missing(const TableColumns& columns) const {
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (this->Places[column] == Layout::Absent &&
        columns[column].Presence == TableColumn::Need::Required) {
      return &columns[column];
    }
  }
  return nullptr;
}

} // namespace vtkOctant
