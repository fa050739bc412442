#pragma once

#include "geometry/points.h"

namespace octant {

/// The points' ids, ordered so that those in a lane group are close together. There must be some.
Buffer<Index> sortAlongCurve(Device& device, PointSpan points);

/// The same without waiting for the device, but then a far stray leaves the others unsorted.
Buffer<Index> sortRoughlyAlongCurve(Device& device, PointSpan points);

} // namespace octant
