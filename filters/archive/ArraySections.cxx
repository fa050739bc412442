#include "archive/ArraySections.h"

#include <vtkBitArray.h>
#include <vtkStringArray.h>
#include <vtkVariantCast.h>

#include <algorithm>
#include <array>

#include "support/Compatibility.h"
#include "support/Memory.h"

namespace vtkOctant {
namespace {

static_assert(sizeof(long) == 8 && sizeof(vtkIdType) == 8, "the format fixes their sizes");

/// By ValueType.
constexpr std::array VtkTypes{
    VTK_SIGNED_CHAR,   VTK_UNSIGNED_CHAR, VTK_SHORT,     VTK_UNSIGNED_SHORT,
    VTK_INT,           VTK_UNSIGNED_INT,  VTK_LONG_LONG, VTK_UNSIGNED_LONG_LONG,
    VTK_FLOAT,         VTK_DOUBLE,        VTK_CHAR,      VTK_LONG,
    VTK_UNSIGNED_LONG, VTK_ID_TYPE,       VTK_BIT,       VTK_STRING,
    VTK_VARIANT};

constexpr const char* WrongLength = "an array's length is not that of its section";

int VtkTypeOf(ValueType type) { return VtkTypes.at(static_cast<std::size_t>(type)); }

ValueType ValueTypeOf(int vtkType) {
  const auto* found = std::find(VtkTypes.begin(), VtkTypes.end(), vtkType);
  Expect(found != VtkTypes.end(), "an array holds values that are neither numbers nor text");
  return static_cast<ValueType>(found - VtkTypes.begin());
}

template <class T>
std::string BytesOfVariant(const vtkVariant& value) {
  return std::string(BytesOf(vtkVariantCast<T>(value)));
}

template <class T>
vtkVariant VariantOf(std::string_view bytes) {
  Expect(bytes.size() == sizeof(T), WrongLength);
  T value{};
  std::memcpy(&value, bytes.data(), sizeof(T));
  return value;
}

/// A variant without a value has the type Variant.
void EncodeVariant(const vtkVariant& value, Encoder& out) {
  out.Number(value.IsValid() ? ValueTypeOf(static_cast<int>(value.GetType())) : ValueType::Variant);
  switch (value.GetType()) {
    vtkTemplateMacro(out.Text(BytesOfVariant<VTK_TT>(value)));
    default:
      out.Text(value.ToString());
  }
}

vtkVariant DecodeVariant(Decoder& in) {
  const ValueType type = in.Code(ValueType::Variant);
  const std::string_view bytes = in.Text();
  switch (VtkTypeOf(type)) {
    vtkTemplateMacro(return VariantOf<VTK_TT>(bytes));
    case VTK_STRING:
      return vtkStdString(std::string(bytes));
    default:
      return {};
  }
}

/// For the arrays whose values are not plain numbers in memory.
std::string EncodeValues(vtkAbstractArray* array, vtkIdType count) {
  auto* bits = vtkBitArray::SafeDownCast(array);
  auto* texts = vtkStringArray::SafeDownCast(array);
  Encoder out;
  for (vtkIdType index = 0; index < count; ++index) {
    if (bits != nullptr) {
      out.Bytes += static_cast<char>(bits->GetValue(index));
    } else if (texts != nullptr) {
      out.Text(texts->GetValue(index));
    } else {
      EncodeVariant(array->GetVariantValue(index), out);
    }
  }
  return std::move(out.Bytes);
}

void DecodeValues(const std::string& bytes, vtkIdType count, vtkAbstractArray* array) {
  RequireRoom(count, array->GetDataTypeSize());
  if (!array->SetNumberOfValues(count)) {
    throw std::bad_alloc();
  }
  if (auto* bits = vtkBitArray::SafeDownCast(array)) {
    for (vtkIdType index = 0; index < count; ++index) {
      bits->SetValue(index, bytes[index]);
    }
    return;
  }
  auto* texts = vtkStringArray::SafeDownCast(array);
  Decoder in(bytes);
  for (vtkIdType index = 0; index < count; ++index) {
    if (texts != nullptr) {
      texts->SetValue(index, std::string(in.Text()));
    } else {
      array->SetVariantValue(index, DecodeVariant(in));
    }
  }
  in.Finish();
}

/// The number of values, once it is known that the section can hold them.
std::size_t CountValues(const ArrayRecord& record, std::size_t sectionBytes) {
  const bool isFixed = record.Type <= ValueType::Bit;
  std::size_t least = sizeof(std::uint64_t);
  if (isFixed) {
    least = record.Type == ValueType::Bit
                ? 1
                : vtkAbstractArray::GetDataTypeSize(VtkTypeOf(record.Type));
  }
  Expect(record.Tuples <= sectionBytes / least / record.Components.size(), WrongLength);
  const std::size_t count = record.Tuples * record.Components.size();
  Expect(!isFixed || count * least == sectionBytes, WrongLength);
  return count;
}

} // namespace

ArrayRecord DescribeArray(ArrayRole role, vtkAbstractArray* array) {
  ArrayRecord record{role,
                     ValueTypeOf(array->GetDataType()),
                     0,
                     static_cast<std::uint64_t>(array->GetNumberOfTuples()),
                     NameOf(array->GetName()),
                     {}};
  for (int component = 0; component < array->GetNumberOfComponents(); ++component) {
    record.Components.push_back(NameOf(array->GetComponentName(component)));
  }
  return record;
}

void WriteArray(vtkAbstractArray* array, octant::Saver& sections) {
  const vtkIdType count = array->GetNumberOfTuples() * array->GetNumberOfComponents();
  if (ValueTypeOf(array->GetDataType()) >= ValueType::Bit) {
    PutBytes(EncodeValues(array, count), sections);
    return;
  }
  vtkSmartPointer<vtkAbstractArray> plain = array;
  if (!IsPlain(array)) {
    plain = vtk::TakeSmartPointer(vtkAbstractArray::CreateArray(array->GetDataType()));
    plain->DeepCopy(array);
  }
  sections.put(octant::cpuDevice(), plain->GetVoidPointer(0), count * plain->GetDataTypeSize());
}

vtkSmartPointer<vtkAbstractArray> EmptyArray(const ArrayRecord& record) {
  Expect(record.Components.size() <= VTK_INT_MAX, "an array has too many components");
  auto array = vtk::TakeSmartPointer(vtkAbstractArray::CreateArray(VtkTypeOf(record.Type)));
  array->SetName(record.Title ? record.Title->c_str() : nullptr);
  array->SetNumberOfComponents(static_cast<int>(record.Components.size()));
  for (int component = 0; component < array->GetNumberOfComponents(); ++component) {
    if (const Name& name = record.Components[component]) {
      array->SetComponentName(component, name->c_str());
    }
  }
  return array;
}

vtkSmartPointer<vtkAbstractArray> ReadArray(const ArrayRecord& record, octant::Loader& sections) {
  const std::size_t count = CountValues(record, sections.nextBytes());
  auto array = EmptyArray(record);
  if (record.Type >= ValueType::Bit) {
    DecodeValues(TakeBytes(sections), static_cast<vtkIdType>(count), array);
  } else {
    RequireRoom(sections.nextBytes());
    AllocateValues(array, count);
    sections.take(octant::cpuDevice(), array->GetVoidPointer(0));
  }
  return array;
}

} // namespace vtkOctant
