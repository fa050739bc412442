// The values of an array of any type and layout, as one section.
#pragma once

#include <vtkAbstractArray.h>
#include <vtkSmartPointer.h>

#include "archive/Description.h"
#include "archive/Sections.h"

namespace vtkOctant {

/// Without its attributes.
ArrayRecord DescribeArray(ArrayRole role, vtkAbstractArray* array);

/// With the type and the names of the record, and no values yet.
vtkSmartPointer<vtkAbstractArray> EmptyArray(const ArrayRecord& record);

void WriteArray(vtkAbstractArray* array, octant::Saver& sections);

/// From the next section. Throws Malformed unless that has just the values of the record.
vtkSmartPointer<vtkAbstractArray> ReadArray(const ArrayRecord& record, octant::Loader& sections);

} // namespace vtkOctant
