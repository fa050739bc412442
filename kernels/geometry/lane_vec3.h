#pragma once

#include "execution/lanes.h"
#include "geometry/vec3.h"

namespace octant {

/// A vector per lane, stored by coordinate so that the CPU's loops over the lanes vectorise.
template <class T>
class LaneVec3 {
public:
  OCTANT_INLINE Vec3<T> operator[](int lane) const { return {x_[lane], y_[lane], z_[lane]}; }

  OCTANT_INLINE Vec3<T> from(int source) const {
    return {lanes::from(x_, source), lanes::from(y_, source), lanes::from(z_, source)};
  }

  OCTANT_INLINE void set(int lane, Vec3<T> value) {
    x_[lane] = value.x;
    y_[lane] = value.y;
    z_[lane] = value.z;
  }

private:
  PerLane<T> x_, y_, z_;
};

} // namespace octant
