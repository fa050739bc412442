#include "particles/Staging.h"

namespace vtkOctant {

using Kind = ParticleArray::Kind;

vtkSmartPointer<vtkStringArray> NewTexts(const char* name, std::size_t count) {
  auto array = vtkSmartPointer<vtkStringArray>::New();
  array->SetName(name);
  array->SetNumberOfValues(static_cast<vtkIdType>(count));
  return array;
}

Staging::Staging(const ParticleColumns& columns, std::size_t slotCount) {
  // The points, their cells, the order, and the spare.
  std::size_t bytes = 10 * sizeof(double);
  for (const ParticleArray& array : columns.Arrays) {
    bytes += array.Holds == Kind::Text ? sizeof(std::string) : array.Places.size() * sizeof(double);
  }
  RequireMemory(slotCount, bytes, "Leave columns out with a - in ColumnNames, or split the file.");

  this->Points = NewArray<double>("Points", slotCount, 3);
  this->AimAt(this->Points, {columns.Position.begin(), columns.Position.end()}, columns, true);
  for (const ParticleArray& array : columns.Arrays) {
    if (array.Holds == Kind::Text) {
      const auto texts = NewTexts(array.Name.c_str(), slotCount);
      this->Aims.Texts.push_back({array.Places[0], array.Name, texts->GetPointer(0)});
      this->Arrays.emplace_back(texts);
    } else {
      const Numbers numbers = NewArray<double>(array.Name.c_str(), slotCount, array.Places.size());
      this->AimAt(numbers, array.Places, columns,
                  array.Holds == Kind::Radius || array.Holds == Kind::Diameter);
      this->Arrays.emplace_back(numbers);
    }
  }
}

void Staging::AimAt(const Numbers& array, const std::vector<std::size_t>& places,
                    const ParticleColumns& columns, bool isRequired) {
  for (std::size_t part = 0; part < places.size(); ++part) {
    if (places[part] == Layout::Absent) {
      array->FillTypedComponent(part, 0);
    } else {
      this->Aims.Numbers.push_back({places[part], columns.Labels[places[part]], isRequired,
                                    array->GetPointer(part), places.size()});
    }
  }
}

} // namespace vtkOctant
