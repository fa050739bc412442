#include <vtkCellData.h>
#include <vtkDataAssembly.h>
#include <vtkExplicitStructuredGrid.h>
#include <vtkIdTypeArray.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkMatrix3x3.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPartitionedDataSet.h>
#include <vtkPartitionedDataSetCollection.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStringArray.h>
#include <vtkStructuredGrid.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

#include "archive/ArraySections.h"
#include "archive/Objects.h"
#include "support/Compatibility.h"
#include "support/Memory.h"

namespace vtkOctant {
namespace {

using ArrayList = std::vector<vtkSmartPointer<vtkAbstractArray>>;

ObjectKind KindOf(vtkDataObject* data) {
  int type = data->GetDataObjectType();
  if (type == VTK_STRUCTURED_POINTS) {
    // Legacy files give their images this older type.
    type = VTK_IMAGE_DATA;
  } else if (std::string_view(data->GetClassName()) == "vtkPointSet") {
    // It reports the type of its base.
    type = VTK_POINT_SET;
  }
  const auto* found = std::find(VtkObjectTypes.begin(), VtkObjectTypes.end(), type);
  if (found == VtkObjectTypes.end()) {
    throw Malformed("the format has no place for a " + std::string(data->GetClassName()) +
                    ". Make it a surface or an unstructured grid, as Merge Blocks does");
  }
  return static_cast<ObjectKind>(found - VtkObjectTypes.begin());
}

/// Lists the arrays of one object.
class Lister {
public:
  Lister(ObjectRecord& record, ArrayList& arrays) : Record(record), Arrays(arrays) {}

  void AddGeometry(vtkDataObject* data) {
    if (auto* set = vtkPointSet::SafeDownCast(data);
        set != nullptr && set->GetPoints() != nullptr) {
      this->Add(ArrayRole::Points, set->GetPoints()->GetData());
    }
    if (auto* mesh = vtkPolyData::SafeDownCast(data)) {
      this->AddCells(ArrayRole::Vertices, mesh->GetVerts());
      this->AddCells(ArrayRole::Lines, mesh->GetLines());
      this->AddCells(ArrayRole::Polygons, mesh->GetPolys());
      this->AddCells(ArrayRole::Strips, mesh->GetStrips());
    } else if (auto* grid = vtkUnstructuredGrid::SafeDownCast(data)) {
      if (this->AddCells(ArrayRole::Cells, grid->GetCells())) {
        this->Add(ArrayRole::CellTypes, PlainCellTypesOf(grid));
        const FaceStream stream = FaceStreamOf(grid);
        this->Add(ArrayRole::FaceStarts, stream.Starts);
        this->Add(ArrayRole::Faces, stream.Faces);
      }
    } else if (auto* curvilinear = vtkStructuredGrid::SafeDownCast(data)) {
      this->AddExtent(curvilinear->GetExtent());
    } else if (auto* hexahedra = vtkExplicitStructuredGrid::SafeDownCast(data)) {
      this->AddExtent(hexahedra->GetExtent());
      this->AddCells(ArrayRole::Cells, hexahedra->GetCells());
      this->AddText(ArrayRole::FaceFlagsName, hexahedra->GetFacesConnectivityFlagsArrayName());
    } else if (auto* rectilinear = vtkRectilinearGrid::SafeDownCast(data)) {
      this->AddExtent(rectilinear->GetExtent());
      this->Add(ArrayRole::X, rectilinear->GetXCoordinates());
      this->Add(ArrayRole::Y, rectilinear->GetYCoordinates());
      this->Add(ArrayRole::Z, rectilinear->GetZCoordinates());
    } else if (auto* image = vtkImageData::SafeDownCast(data)) {
      this->AddExtent(image->GetExtent());
      this->AddValues(ArrayRole::Origin, image->GetOrigin(), 3);
      this->AddValues(ArrayRole::Spacing, image->GetSpacing(), 3);
      this->AddValues(ArrayRole::Direction, image->GetDirectionMatrix()->GetData(), 9);
    }
  }

  void AddText(ArrayRole role, const char* text) {
    if (text != nullptr) {
      const vtkNew<vtkStringArray> array;
      array->InsertNextValue(text);
      this->Add(role, array);
    }
  }

  void AddAll(ArrayRole role, vtkFieldData* arrays) {
    auto* attributes =
        role != ArrayRole::FieldData ? vtkDataSetAttributes::SafeDownCast(arrays) : nullptr;
    for (int index = 0; arrays != nullptr && index < arrays->GetNumberOfArrays(); ++index) {
      vtkAbstractArray* array = arrays->GetAbstractArray(index);
      this->Add(role, array);
      for (std::size_t bit = 0; attributes != nullptr && bit < VtkAttributes.size(); ++bit) {
        if (attributes->GetAbstractAttribute(VtkAttributes.at(bit)) == array) {
          this->Record.Arrays.back().Attributes |= std::uint64_t{1} << bit;
        }
      }
    }
  }

private:
  void Add(ArrayRole role, vtkAbstractArray* array) {
    if (array != nullptr) {
      this->Record.Arrays.push_back(DescribeArray(role, array));
      this->Arrays.emplace_back(array);
    }
  }

  template <class T>
  void AddValues(ArrayRole role, const T* values, std::size_t count) {
    const auto array = NewArray<T>(nullptr, count);
    std::copy_n(values, count, array->GetPointer(0));
    this->Add(role, array);
  }

  void AddExtent(const int* extent) {
    this->AddValues(ArrayRole::Extent, CheckedExtent(extent).data(), 6);
  }

  /// Returns whether there are any.
  bool AddCells(ArrayRole role, vtkCellArray* cells) {
    if (cells == nullptr || cells->GetNumberOfCells() == 0) {
      return false;
    }
    const auto plain = PlainCells(cells);
    this->Add(role, plain->GetOffsetsArray());
    this->Add(IdsOf(role), plain->GetConnectivityArray());
    return true;
  }

  ObjectRecord& Record;
  ArrayList& Arrays;
};

// NOLINTBEGIN(misc-no-recursion): as deep as the blocks nest.

ObjectRecord Disassemble(vtkDataObject* data, ArrayList& arrays);

template <class Composite, class ChildAt>
void AddChildren(Composite* parent, unsigned count, ChildAt childAt, ObjectRecord& record,
                 ArrayList& arrays) {
  for (unsigned index = 0; index < count; ++index) {
    record.Children.push_back(Disassemble((parent->*childAt)(index), arrays));
    if (parent->HasMetaData(index) != 0) {
      record.Children.back().Title =
          NameOf(parent->GetMetaData(index)->Get(vtkCompositeDataSet::NAME()));
    }
  }
}

ObjectRecord Disassemble(vtkDataObject* data, ArrayList& arrays) {
  ObjectRecord record;
  if (data == nullptr) {
    return record;
  }
  record.Kind = KindOf(data);
  Lister lister(record, arrays);
  lister.AddGeometry(data);
  lister.AddAll(ArrayRole::FieldData, data->GetFieldData());
  if (auto* set = vtkDataSet::SafeDownCast(data)) {
    lister.AddAll(ArrayRole::PointData, set->GetPointData());
    lister.AddAll(ArrayRole::CellData, set->GetCellData());
  } else if (auto* blocks = vtkMultiBlockDataSet::SafeDownCast(data)) {
    AddChildren(blocks, blocks->GetNumberOfBlocks(), &vtkMultiBlockDataSet::GetBlock, record,
                arrays);
  } else if (auto* pieces = vtkPartitionedDataSet::SafeDownCast(data)) {
    AddChildren(pieces, pieces->GetNumberOfPartitions(),
                &vtkPartitionedDataSet::GetPartitionAsDataObject, record, arrays);
  } else if (auto* collection = vtkPartitionedDataSetCollection::SafeDownCast(data)) {
    if (vtkDataAssembly* assembly = collection->GetDataAssembly()) {
      lister.AddText(ArrayRole::Assembly, assembly->SerializeToXML(vtkIndent()).c_str());
    }
    AddChildren(collection, collection->GetNumberOfPartitionedDataSets(),
                &vtkPartitionedDataSetCollection::GetPartitionedDataSet, record, arrays);
  }
  return record;
}

// NOLINTEND(misc-no-recursion)

} // namespace

Disassembly::Disassembly(vtkDataObject* whole) : Root(Disassemble(whole, this->Arrays)) {}

} // namespace vtkOctant
