#include "output/Catalog.h"

#include "input/Bodies.h"

namespace vtkOctant {
namespace {

void SetNamesAside(vtkFieldData* fields, const std::string& noun) {
  Names names = NamesIn(fields, noun);
  if (names.empty()) {
    // VTK's legacy writer drops all field data if the first array has no rows.
    names[0] = "";
  }
  Catalog own;
  for (const auto& [id, name] : names) {
    own.Ids.push_back(id);
    own.Names.push_back(name);
  }
  own.AddFields(fields, OwnNamesPrefix + noun);
}

} // namespace

std::string Catalog::Title(std::size_t place) const {
  return this->Names[place].empty() ? std::to_string(this->Ids[place]) : this->Names[place];
}

octant::Sink<std::int32_t> Catalog::SinkInto(const Column<int>& column) const {
  // Shifted by one, so that "outside" needs no branch.
  std::vector<int> ids(this->Places.size() + 1);
  for (std::size_t entry = 0; entry < ids.size(); ++entry) {
    ids[entry] = this->IdOf(static_cast<std::int32_t>(entry) - 1);
  }
  return [column, ids](std::size_t first, std::size_t count, const std::int32_t* chunk) {
    column.Scatter(first, count, chunk, [&](auto* source, int* target, std::size_t size) {
      std::transform(source, source + size, target,
                     [table = ids.data()](std::int32_t body) { return table[body + 1]; });
    });
  };
}

void Catalog::AddFields(vtkFieldData* fields, const std::string& noun) const {
  AddFieldRows(fields, (noun + "Ids").c_str(), this->Ids);
  AddFieldRows(fields, (noun + "Names").c_str(), this->Names);
}

void KeepOwnNames(vtkFieldData* fields, vtkDataObject* output, const Ranks& ranks) {
  const Blocks mesh(output);
  for (const std::string noun : {DefaultBodyArray, DefaultMaterialArray}) {
    if (fields->HasArray((noun + "Names").c_str()) != 0 && ranks.Any(HasFaces(mesh))) {
      SetNamesAside(output->GetFieldData(), noun);
      for (const Block& block : mesh.Parts) {
        SetNamesAside(block.Data->GetFieldData(), noun);
      }
    }
  }
}

} // namespace vtkOctant
