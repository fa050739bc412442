// VTK's data objects as records and arrays, and back.
#pragma once

#include <vtkAbstractArray.h>
#include <vtkDataObject.h>
#include <vtkDataSetAttributes.h>
#include <vtkSmartPointer.h>

#include "archive/Consistency.h"
#include "archive/Description.h"
#include "archive/Sections.h"

namespace vtkOctant {

/// By ObjectKind.
inline constexpr std::array<int, 13> VtkObjectTypes{-1,
                                                    VTK_POLY_DATA,
                                                    VTK_UNSTRUCTURED_GRID,
                                                    VTK_STRUCTURED_GRID,
                                                    VTK_RECTILINEAR_GRID,
                                                    VTK_IMAGE_DATA,
                                                    VTK_UNIFORM_GRID,
                                                    VTK_EXPLICIT_STRUCTURED_GRID,
                                                    VTK_POINT_SET,
                                                    VTK_MULTIBLOCK_DATA_SET,
                                                    VTK_MULTIPIECE_DATA_SET,
                                                    VTK_PARTITIONED_DATA_SET,
                                                    VTK_PARTITIONED_DATA_SET_COLLECTION};

/// The attributes, by their bit in ArrayRecord::Attributes.
inline constexpr std::array VtkAttributes{
    vtkDataSetAttributes::SCALARS,           vtkDataSetAttributes::VECTORS,
    vtkDataSetAttributes::NORMALS,           vtkDataSetAttributes::TCOORDS,
    vtkDataSetAttributes::TENSORS,           vtkDataSetAttributes::GLOBALIDS,
    vtkDataSetAttributes::PEDIGREEIDS,       vtkDataSetAttributes::EDGEFLAG,
    vtkDataSetAttributes::TANGENTS,          vtkDataSetAttributes::RATIONALWEIGHTS,
    vtkDataSetAttributes::HIGHERORDERDEGREES};

/// The role of a list's point ids, from that of its offsets.
inline ArrayRole IdsOf(ArrayRole list) {
  return static_cast<ArrayRole>(static_cast<int>(list) + 1);
}

struct Disassembly {
  /// Throws Malformed if the format has no place for the data.
  explicit Disassembly(vtkDataObject* whole);

  /// In the order of their records. They are the data's own, where the format allows.
  std::vector<vtkSmartPointer<vtkAbstractArray>> Arrays;
  ObjectRecord Root;
};

/// Takes a section for each array. Throws Malformed, but leaves CheckConsistency to the caller.
vtkSmartPointer<vtkDataObject> ReadObject(const ObjectRecord& record, octant::Loader& sections);

/// An empty object, with the same blocks if it is a composite. Its leaves are missing.
vtkSmartPointer<vtkDataObject> EmptyObject(const ObjectRecord& record);

/// Without points or values: what a pipeline must know of a grid before it asks for the data.
/// Null for other objects.
vtkSmartPointer<vtkDataObject> ReadGridOutline(const ObjectRecord& root, const SectionReader& file);

} // namespace vtkOctant
