#include "input/Names.h"

#include <vtkFieldData.h>
#include <vtkStringArray.h>

namespace vtkOctant {
namespace {

void Collect(vtkFieldData* fields, const std::string& array, Names& names) {
  auto* texts = vtkStringArray::SafeDownCast(fields->GetAbstractArray((array + "Names").c_str()));
  if (texts == nullptr) {
    return;
  }
  vtkDataArray* ids = fields->GetArray((array + "Ids").c_str());
  const bool listed = ids != nullptr && ids->GetNumberOfValues() == texts->GetNumberOfValues();
  for (vtkIdType index = 0; index < texts->GetNumberOfValues(); ++index) {
    if (!texts->GetValue(index).empty()) {
      const int id = listed ? ids->GetVariantValue(index).ToInt() : static_cast<int>(index);
      names.try_emplace(id, texts->GetValue(index));
    }
  }
}

} // namespace

Names NamesOf(const Blocks& mesh, const std::string& array) {
  Names names;
  Collect(mesh.Whole->GetFieldData(), array, names);
  for (const Block& block : mesh.Parts) {
    Collect(block.Data->GetFieldData(), array, names);
  }
  return names;
}

Names NamesOf(const Blocks& mesh, const std::string& array, const std::string& usual) {
  Names names = array.empty() ? Names() : NamesOf(mesh, array);
  return names.empty() && !AnyHasCellArray(mesh, usual) ? NamesOf(mesh, usual) : names;
}

} // namespace vtkOctant
