// A data object as bytes in memory, for another process of the same build: the description and
// the arrays of an .octant file, without checksums or trees.
#pragma once

#include <vtkDataObject.h>
#include <vtkSmartPointer.h>

#include <vector>

namespace vtkOctant {

/// Equal data gives equal bytes. Throws if the format has no place for the data's type.
std::vector<char> Pack(vtkDataObject* data);

vtkSmartPointer<vtkDataObject> Unpack(const char* bytes, std::size_t size);

} // namespace vtkOctant
