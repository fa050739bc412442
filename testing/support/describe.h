#pragma once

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

} // namespace test
} // namespace octant
