// Checking, converting and printing the values of properties.
#pragma once

#include <vtkIndent.h>

#include <cmath>
#include <ostream>
#include <string>

#include "execution/error.h"
#include "geometry/vec3.h"

namespace vtkOctant {

/// Throws unless the property is finite and not negative.
inline void RequireLength(const std::string& property, double value, const std::string& zeroMeans) {
  if (!std::isfinite(value) || value < 0) {
    throw octant::Error(property + " must be a positive length, or 0 " + zeroMeans + ".");
  }
}

/// Throws unless the property is within [low, high].
inline void RequireRange(const std::string& property, int value, int low, int high) {
  if (value < low || value > high) {
    throw octant::Error(property + " is " + std::to_string(value) + ", but must be from " +
                        std::to_string(low) + " to " + std::to_string(high) + ".");
  }
}

inline void RequirePositive(const std::string& property, double value) {
  if (!std::isfinite(value) || value <= 0) {
    throw octant::Error(property + " must be a positive number.");
  }
}

/// VTK keeps a property of several numbers in a plain array.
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
