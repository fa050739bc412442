#include "input/Names.h"

#include <vtkFieldData.h>
#include <vtkStringArray.h>

namespace vtkOctant {

Names NamesIn(vtkFieldData* fields, const std::string& array) {
  const std::string own = OwnNamesPrefix + array;
  const std::string stem = fields->HasArray((own + "Names").c_str()) != 0 ? own : array;
  auto* texts = vtkStringArray::SafeDownCast(fields->GetAbstractArray((stem + "Names").c_str()));
  if (texts == nullptr) {
    return {};
  }
  vtkDataArray* ids = fields->GetArray((stem + "Ids").c_str());
  const bool listed = ids != nullptr && ids->GetNumberOfValues() == texts->GetNumberOfValues();
  Names names;
  for (vtkIdType index = 0; index < texts->GetNumberOfValues(); ++index) {
    if (!texts->GetValue(index).empty()) {
      const int id = listed ? ids->GetVariantValue(index).ToInt() : static_cast<int>(index);
      names.try_emplace(id, texts->GetValue(index));
    }
  }
  return names;
}

Names NamesOf(const Blocks& mesh, const std::string& array) {
  Names names;
  for (const Block& block : mesh.Parts) {
    names.merge(NamesIn(block.Data->GetFieldData(), array));
  }
  names.merge(NamesIn(mesh.Whole->GetFieldData(), array));
  return names;
}

Names NamesOf(const Blocks& mesh, const std::string& array, const std::string& usual) {
  Names names = array.empty() ? Names() : NamesOf(mesh, array);
  return names.empty() && !AnyHasCellArray(mesh, usual) ? NamesOf(mesh, usual) : names;
}

} // namespace vtkOctant
