#pragma once

#include <cmath>
#include <sstream>
#include <string>

#include "geometry/vec3.h"

namespace octant {

template <class T>
std::ostream& operator<<(std::ostream& stream, const Vec3<T>& point) {
  return stream << '(' << point.x << ", " << point.y << ", " << point.z << ')';
}

namespace test {

/// Joins its arguments, with enough digits to reproduce a failure.
template <class... Parts>
std::string describe(const Parts&... parts) {
  std::ostringstream text;
  text.precision(17);
  (text << ... << parts);
  return text.str();
}

/// Empty if `given` is within the tolerance, or if both are NaN.
inline std::string mismatch(const char* what, double given, double expected, double tolerance) {
  const bool agree =
      std::abs(given - expected) <= tolerance || (std::isnan(given) && std::isnan(expected));
  return agree ? "" : describe(what, ' ', given, " for ", expected, "; ");
}

} // namespace test
} // namespace octant
