#include <vtkCallbackCommand.h>
#include <vtkCellData.h>
#include <vtkDataAssembly.h>
#include <vtkDataObjectTypes.h>
#include <vtkExplicitStructuredGrid.h>
#include <vtkIdTypeArray.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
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

#include <map>

#include "archive/ArraySections.h"
#include "archive/Objects.h"
#include "support/Compatibility.h"

namespace vtkOctant {
namespace {

constexpr const char* WrongGeometry = "an array of its geometry is missing, or of the wrong kind";

/// The arrays of one object whose roles occur once. Each is taken out as it is put to use.
class Geometry {
public:
  void Add(ArrayRole role, const vtkSmartPointer<vtkAbstractArray>& array) {
    Expect(this->Arrays.emplace(role, array).second, WrongGeometry);
  }

  bool Has(ArrayRole role) const { return this->Arrays.count(role) > 0; }
  bool IsUsedUp() const { return this->Arrays.empty(); }

  /// Null if there is none.
  template <class Array>
  vtkSmartPointer<Array> Find(ArrayRole role, int components = 1) {
    const auto entry = this->Arrays.extract(role);
    if (entry.empty()) {
      return nullptr;
    }
    Array* array = Array::SafeDownCast(entry.mapped());
    Expect(array != nullptr && array->GetNumberOfComponents() == components &&
               array->GetDataType() != VTK_BIT,
           WrongGeometry);
    return array;
  }

  template <class Array>
  vtkSmartPointer<Array> Take(ArrayRole role) {
    Expect(this->Has(role), WrongGeometry);
    return this->Find<Array>(role);
  }

  template <class T, std::size_t Size>
  std::array<T, Size> TakeValues(ArrayRole role) {
    const auto array = this->Take<vtkAOSDataArrayTemplate<T>>(role);
    Expect(array->GetNumberOfValues() == Size, WrongGeometry);
    std::array<T, Size> values{};
    std::copy_n(array->GetPointer(0), Size, values.begin());
    return values;
  }

  Name FindText(ArrayRole role) {
    const auto array = this->Find<vtkStringArray>(role);
    Expect(array == nullptr || array->GetNumberOfValues() == 1, WrongGeometry);
    return array != nullptr ? Name(array->GetValue(0)) : std::nullopt;
  }

  Extent TakeExtent() { return CheckedExtent(this->TakeValues<int, 6>(ArrayRole::Extent).data()); }

  /// Null if there are none.
  vtkSmartPointer<vtkCellArray> FindCells(ArrayRole role) {
    if (!this->Has(role)) {
      return nullptr;
    }
    const auto offsets = this->Take<vtkDataArray>(role);
    const auto ids = this->Take<vtkDataArray>(IdsOf(role));
    const int type = offsets->GetDataType();
    auto cells = vtkSmartPointer<vtkCellArray>::New();
    Expect((type == VTK_INT || type == VTK_LONG || type == VTK_LONG_LONG) &&
               ids->GetDataType() == type && offsets->GetNumberOfValues() > 0 &&
               cells->SetData(offsets, ids),
           WrongGeometry);
    return cells;
  }

private:
  std::map<ArrayRole, vtkSmartPointer<vtkAbstractArray>> Arrays;
};

void SetCells(Geometry& geometry, vtkUnstructuredGrid* grid) {
  if (const auto cells = geometry.FindCells(ArrayRole::Cells)) {
    const auto types = geometry.Take<vtkUnsignedCharArray>(ArrayRole::CellTypes);
    const auto starts = geometry.Find<vtkIdTypeArray>(ArrayRole::FaceStarts);
    const auto faces = geometry.Find<vtkIdTypeArray>(ArrayRole::Faces);
    Expect((starts == nullptr) == (faces == nullptr), WrongGeometry);
    SetGridCells(grid, types, cells, {starts, faces});
  }
}

void SetCells(Geometry& geometry, vtkExplicitStructuredGrid* grid) {
  Extent extent = geometry.TakeExtent();
  const auto cells = geometry.FindCells(ArrayRole::Cells);
  // Setting the extent allocates that many cells.
  CheckHexahedra(extent, cells);
  if (extent[0] <= extent[1]) {
    grid->SetExtent(extent.data());
  }
  if (cells != nullptr) {
    grid->SetCells(cells);
  }
  if (const Name name = geometry.FindText(ArrayRole::FaceFlagsName)) {
    grid->SetFacesConnectivityFlagsArrayName(name->c_str());
  }
}

void SetAssembly(Geometry& geometry, vtkPartitionedDataSetCollection* collection) {
  if (const Name text = geometry.FindText(ArrayRole::Assembly)) {
    const vtkNew<vtkDataAssembly> assembly;
    // Its own errors would come on top of the reader's.
    assembly->AddObserver(vtkCommand::ErrorEvent, vtkNew<vtkCallbackCommand>());
    Expect(assembly->InitializeFromXML(text->c_str()), "its assembly cannot be parsed");
    collection->SetDataAssembly(assembly);
  }
}

void SetGeometry(Geometry& geometry, vtkDataObject* data) {
  if (auto* set = vtkPointSet::SafeDownCast(data);
      set != nullptr && geometry.Has(ArrayRole::Points)) {
    const vtkNew<vtkPoints> points;
    points->SetData(geometry.Find<vtkDataArray>(ArrayRole::Points, 3));
    set->SetPoints(points);
  }
  if (auto* mesh = vtkPolyData::SafeDownCast(data)) {
    mesh->SetVerts(geometry.FindCells(ArrayRole::Vertices));
    mesh->SetLines(geometry.FindCells(ArrayRole::Lines));
    mesh->SetPolys(geometry.FindCells(ArrayRole::Polygons));
    mesh->SetStrips(geometry.FindCells(ArrayRole::Strips));
  } else if (auto* grid = vtkUnstructuredGrid::SafeDownCast(data)) {
    SetCells(geometry, grid);
  } else if (auto* curvilinear = vtkStructuredGrid::SafeDownCast(data)) {
    curvilinear->SetExtent(geometry.TakeExtent().data());
  } else if (auto* hexahedra = vtkExplicitStructuredGrid::SafeDownCast(data)) {
    SetCells(geometry, hexahedra);
  } else if (auto* rectilinear = vtkRectilinearGrid::SafeDownCast(data)) {
    rectilinear->SetExtent(geometry.TakeExtent().data());
    rectilinear->SetXCoordinates(geometry.Find<vtkDataArray>(ArrayRole::X));
    rectilinear->SetYCoordinates(geometry.Find<vtkDataArray>(ArrayRole::Y));
    rectilinear->SetZCoordinates(geometry.Find<vtkDataArray>(ArrayRole::Z));
  } else if (auto* image = vtkImageData::SafeDownCast(data)) {
    image->SetExtent(geometry.TakeExtent().data());
    image->SetOrigin(geometry.TakeValues<double, 3>(ArrayRole::Origin).data());
    image->SetSpacing(geometry.TakeValues<double, 3>(ArrayRole::Spacing).data());
    image->SetDirectionMatrix(geometry.TakeValues<double, 9>(ArrayRole::Direction).data());
  } else if (auto* collection = vtkPartitionedDataSetCollection::SafeDownCast(data)) {
    SetAssembly(geometry, collection);
  }
  Expect(geometry.IsUsedUp(), WrongGeometry);
}

void AddArray(const ArrayRecord& record, vtkAbstractArray* array, vtkDataObject* data) {
  vtkFieldData* arrays = data->GetFieldData();
  if (record.Role != ArrayRole::FieldData) {
    arrays = data->GetAttributes(record.Role == ArrayRole::PointData ? vtkDataObject::POINT
                                                                     : vtkDataObject::CELL);
    Expect(arrays != nullptr, "a composite has point or cell arrays");
  }
  // Renaming can give two arrays one name, but under it the second would replace the first.
  const bool isNamesake = record.Title && arrays->HasArray(record.Title->c_str()) != 0;
  if (isNamesake) {
    array->SetName(nullptr);
  }
  const int place = arrays->AddArray(array);
  if (isNamesake) {
    array->SetName(record.Title->c_str());
  }

  auto* attributes = vtkDataSetAttributes::SafeDownCast(arrays);
  constexpr const char* unfit = "an array is the active one of an attribute that it does not fit";
  Expect(record.Attributes >> (attributes != nullptr ? VtkAttributes.size() : 0) == 0, unfit);
  for (std::size_t bit = 0; bit < VtkAttributes.size(); ++bit) {
    Expect((record.Attributes >> bit & 1) == 0 ||
               attributes->SetActiveAttribute(place, VtkAttributes.at(bit)) == place,
           unfit);
  }
}

template <class Composite>
void NameChild(Composite* parent, unsigned index, const Name& name) {
  if (name) {
    parent->GetMetaData(index)->Set(vtkCompositeDataSet::NAME(), name->c_str());
  }
}

// NOLINTBEGIN(misc-no-recursion): as deep as the blocks nest, which Decode has limited.

/// `make(record)` makes each.
template <class Make>
void AddChildren(const ObjectRecord& record, vtkDataObject* data, Make make) {
  for (unsigned index = 0; index < record.Children.size(); ++index) {
    const vtkSmartPointer<vtkDataObject> child = make(record.Children[index]);
    const Name& name = record.Children[index].Title;
    if (auto* blocks = vtkMultiBlockDataSet::SafeDownCast(data)) {
      blocks->SetBlock(index, child);
      NameChild(blocks, index, name);
    } else if (auto* pieces = vtkPartitionedDataSet::SafeDownCast(data)) {
      pieces->SetPartition(index, child);
      NameChild(pieces, index, name);
    } else if (auto* collection = vtkPartitionedDataSetCollection::SafeDownCast(data)) {
      collection->SetPartitionedDataSet(index, vtkPartitionedDataSet::SafeDownCast(child));
      NameChild(collection, index, name);
    }
  }
}

vtkSmartPointer<vtkDataObject> NewObject(ObjectKind kind) {
  // VTK's factory takes it for abstract.
  if (kind == ObjectKind::PointSet) {
    return vtkSmartPointer<vtkPointSet>::New();
  }
  return vtk::TakeSmartPointer(
      vtkDataObjectTypes::NewDataObject(VtkObjectTypes.at(static_cast<std::size_t>(kind))));
}

} // namespace

vtkSmartPointer<vtkDataObject> ReadObject(const ObjectRecord& record, octant::Loader& sections) {
  if (record.Kind == ObjectKind::None) {
    return nullptr;
  }
  auto data = NewObject(record.Kind);
  Geometry geometry;
  for (const ArrayRecord& array : record.Arrays) {
    if (array.Role < ArrayRole::Points) {
      AddArray(array, ReadArray(array, sections), data);
    } else {
      geometry.Add(array.Role, ReadArray(array, sections));
    }
  }
  SetGeometry(geometry, data);
  AddChildren(record, data, [&](const ObjectRecord& child) { return ReadObject(child, sections); });
  return data;
}

vtkSmartPointer<vtkDataObject> EmptyObject(const ObjectRecord& record) {
  auto data = NewObject(record.Kind);
  AddChildren(record, data, [](const ObjectRecord& child) {
    return child.Kind >= ObjectKind::MultiBlock ? EmptyObject(child) : nullptr;
  });
  return data;
}

// NOLINTEND(misc-no-recursion)

vtkSmartPointer<vtkDataObject> ReadGridOutline(const ObjectRecord& root,
                                               const SectionReader& file) {
  // An explicit grid cannot have its extent without its cells.
  auto data =
      NewObject(root.Kind == ObjectKind::ExplicitGrid ? ObjectKind::StructuredGrid : root.Kind);
  if (data->GetExtentType() != VTK_3D_EXTENT) {
    return nullptr;
  }
  Geometry geometry;
  for (std::size_t index = 0; index < root.Arrays.size(); ++index) {
    if (const ArrayRecord& array = root.Arrays[index];
        array.Role >= ArrayRole::Extent && array.Role <= ArrayRole::Z) {
      SectionCursor section(file, 1 + index);
      geometry.Add(array.Role, ReadArray(array, section));
    } else if (array.Role == ArrayRole::PointData) {
      AddArray(array, EmptyArray(array), data);
    }
  }
  SetGeometry(geometry, data);
  return data;
}

} // namespace vtkOctant
