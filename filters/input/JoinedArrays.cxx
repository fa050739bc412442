#include "input/JoinedArrays.h"

#include <vtkBitArray.h>
#include <vtkPointData.h>
#include <vtkStringArray.h>
#include <vtkVariantArray.h>

#include <cstring>

#include "input/Labels.h"
#include "input/Values.h"
#include "support/Memory.h"

namespace vtkOctant {
namespace {

std::string NameOf(vtkAbstractArray* array) {
  return array->GetName() != nullptr ? array->GetName() : "";
}

/// Bits become bytes, which threads can write side by side.
int TypeOf(vtkAbstractArray* array) {
  return array->GetDataType() == VTK_BIT ? VTK_UNSIGNED_CHAR : array->GetDataType();
}

/// Copies tuples from one block's array, which may be null, to one of the joined type.
class TupleCopier {
public:
  TupleCopier(vtkAbstractArray* source, vtkAbstractArray* target)
      : Source(source),
        Target(target),
        Width(target->GetNumberOfComponents()),
        Bytes(static_cast<std::size_t>(this->Width) * target->GetDataTypeSize()),
        // A point with all flags set would be a ghost.
        Blank(NameOf(target) == vtkDataSetAttributes::GhostArrayName() ? 0 : 0xff) {
    if (target->IsNumeric() == 0) {
      return;
    }
    this->To = static_cast<char*>(target->GetVoidPointer(0));
    if (source != nullptr && source->GetDataType() == target->GetDataType() &&
        source->HasStandardMemoryLayout()) {
      this->From = static_cast<const char*>(source->GetVoidPointer(0));
    }
  }

  void operator()(std::size_t from, std::size_t to) const {
    if (this->From != nullptr) {
      std::memcpy(this->To + to * this->Bytes, this->From + from * this->Bytes, this->Bytes);
    } else if (this->Source != nullptr) {
      this->Convert(static_cast<vtkIdType>(from), static_cast<vtkIdType>(to));
    } else if (this->To != nullptr) {
      std::memset(this->To + to * this->Bytes, this->Blank, this->Bytes);
    }
  }

private:
  template <class Array>
  bool CopyAs(vtkIdType from, vtkIdType to) const {
    auto* source = Array::SafeDownCast(this->Source);
    if (source != nullptr) {
      std::copy_n(source->GetPointer(from * this->Width), this->Width,
                  Array::SafeDownCast(this->Target)->GetPointer(to * this->Width));
    }
    return source != nullptr;
  }

  void Convert(vtkIdType from, vtkIdType to) const {
    if (this->CopyAs<vtkStringArray>(from, to) || this->CopyAs<vtkVariantArray>(from, to)) {
      return;
    }
    // A variant, unlike a double, holds any 64-bit id. Bits do not make one by themselves.
    auto* bits = vtkBitArray::SafeDownCast(this->Source);
    for (int component = 0; component < this->Width; ++component) {
      const vtkIdType value = from * this->Width + component;
      this->Target->SetVariantValue(to * this->Width + component,
                                    bits != nullptr ? vtkVariant(bits->GetValue(value))
                                                    : this->Source->GetVariantValue(value));
    }
  }

  vtkAbstractArray *Source, *Target;
  int Width;
  std::size_t Bytes;
  int Blank;
  /// Null unless the values are plain numbers of the joined type.
  const char* From = nullptr;
  char* To = nullptr;
};

} // namespace

JoinedArray::JoinedArray(const Blocks& blocks, vtkAbstractArray* first, std::vector<int> roles)
    : Name(NameOf(first)),
      Type(TypeOf(first)),
      Components(first->GetNumberOfComponents()),
      Roles(std::move(roles)),
      Parts(blocks.Parts.size()),
      Points(&blocks.Points),
      First(first) {}

bool JoinedArray::Accepts(vtkAbstractArray* array) const {
  const bool bothNumeric = array->IsNumeric() != 0 && this->First->IsNumeric() != 0;
  return NameOf(array) == NameOf(this->First) &&
         array->GetNumberOfComponents() == this->Components &&
         (bothNumeric || TypeOf(array) == this->Type);
}

void JoinedArray::Add(std::size_t part, vtkAbstractArray* array) {
  this->Parts[part] = array;
  if (const int type = TypeOf(array); type != this->Type) {
    const bool anyReal = this->IsReal() || type == VTK_FLOAT || type == VTK_DOUBLE;
    this->Type = anyReal ? VTK_DOUBLE : VTK_TYPE_INT64;
  }
}

std::vector<JoinedArray> JoinedArray::AllOf(const Blocks& blocks) {
  std::vector<JoinedArray> joined;
  const auto isTaken = [&](const std::string& name) {
    return !name.empty() && std::any_of(joined.begin(), joined.end(),
                                        [&](const JoinedArray& one) { return one.Name == name; });
  };
  for (std::size_t part = 0; part < blocks.Parts.size(); ++part) {
    vtkPointData* arrays = blocks.Parts[part].Data->GetPointData();
    const auto size = static_cast<vtkIdType>(blocks.Points.Size(part));
    for (int index = 0; size > 0 && index < arrays->GetNumberOfArrays(); ++index) {
      vtkAbstractArray* array = arrays->GetAbstractArray(index);
      if (array->GetNumberOfTuples() < size) {
        continue;
      }
      auto match = std::find_if(joined.begin(), joined.end(), [&](const JoinedArray& one) {
        return one.Parts[part] == nullptr && one.Accepts(array);
      });
      if (match == joined.end()) {
        JoinedArray fresh(blocks, array, RolesOf(arrays, array));
        fresh.Name = FreeName(fresh.Name, isTaken);
        match = joined.insert(match, std::move(fresh));
      }
      match->Add(part, array);
    }
  }
  return joined;
}

std::size_t JoinedArray::BytesPerTuple() const {
  const bool isNumeric = this->First->IsNumeric() != 0;
  return this->Components *
         (isNumeric ? vtkAbstractArray::GetDataTypeSize(this->Type) : sizeof(std::string));
}

vtkSmartPointer<vtkAbstractArray> JoinedArray::NewArray(std::size_t tuples) const {
  auto array = vtk::TakeSmartPointer(vtkAbstractArray::CreateArray(this->Type));
  array->SetName(this->Name.empty() ? nullptr : this->Name.c_str());
  array->SetNumberOfComponents(this->Components);
  this->NameComponents(array);
  if (array->IsNumeric() != 0) {
    AllocateValues(array, tuples * this->Components);
  } else {
    array->SetNumberOfTuples(static_cast<vtkIdType>(tuples));
  }
  return array;
}

void JoinedArray::Gather(const std::int32_t* ids, std::size_t count, vtkAbstractArray* target,
                         std::size_t first) const {
  const TupleCopier blank(nullptr, target);
  TupleCopier copy = blank;
  // The points of the block that `copy` reads.
  std::size_t start = 0;
  std::size_t size = 0;
  for (std::size_t index = 0; index < count; ++index) {
    if (ids[index] < 0) {
      blank(0, first + index);
      continue;
    }
    const auto id = static_cast<std::size_t>(ids[index]);
    if (id - start >= size) {
      const std::size_t part = this->Points->PartOf(id);
      start = this->Points->Start(part);
      size = this->Points->Size(part);
      copy = TupleCopier(this->Parts[part], target);
    }
    copy(id - start, first + index);
  }
}

octant::Source<double> JoinedArray::GetComponent(int component) const {
  const auto read = [this, component](std::size_t first, std::size_t count, double* chunk) {
    this->Points->Split(first, count, [&](const Ranges::Piece& piece) {
      if (auto* array = vtkDataArray::FastDownCast(this->Parts[piece.Part])) {
        ReadComponent(array, component, piece.InPart, piece.Count, chunk + piece.InRun);
      } else {
        std::fill_n(chunk + piece.InRun, piece.Count, octant::notANumber);
      }
    });
  };
  return {this->Points->Total(), read};
}

bool JoinedArray::IsWhole() const {
  const auto isWhole = [this](std::size_t first, std::size_t count) {
    std::vector<double> values(count * this->Components);
    for (int component = 0; component < this->Components; ++component) {
      this->GetComponent(component).read(first, count, values.data() + component * count);
    }
    return std::none_of(values.begin(), values.end(),
                        [](double value) { return value > std::floor(value); });
  };
  return Reduce(this->Points->Total(), true, isWhole, std::logical_and<>());
}

bool JoinedArray::IsQuantity() const {
  return this->IsReal() && !(NamesLabels(NameOf(this->First)) && this->IsWhole());
}

std::vector<int> RolesOf(vtkPointData* arrays, vtkAbstractArray* array) {
  std::vector<int> roles;
  for (int role = 0; role < vtkDataSetAttributes::NUM_ATTRIBUTES; ++role) {
    if (arrays->GetAbstractAttribute(role) == array) {
      roles.push_back(role);
    }
  }
  return roles;
}

std::string FreeName(const std::string& name,
                     const std::function<bool(const std::string&)>& isTaken) {
  std::string candidate = name;
  for (int number = 2; isTaken(candidate); ++number) {
    candidate = name + "_" + std::to_string(number);
  }
  return candidate;
}

} // namespace vtkOctant
