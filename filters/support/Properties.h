// Properties of several numbers, which VTK keeps in plain arrays.
#pragma once

#include <vtkIndent.h>

#include <ostream>

#include "geometry/vec3.h"

namespace vtkOctant {

template <class T>
octant::Vec3<T> ToVector(const T* values) {
  return {values[0], values[1], values[2]};
}

/// One line of a PrintSelf.
template <class Values>
void PrintVector(std::ostream& os, vtkIndent indent, const char* name, const Values& values) {
  os << indent << name << ":";
  for (const auto& value : values) {
    os << " " << value;
  }
  os << "\n";
}

} // namespace vtkOctant
