// Where the points of a generated image lie.
#pragma once

#include "geometry/box.h"
#include "mesh/distance_field.h"

namespace vtkOctant {

/// The fewest points along each axis that cover the box at this spacing. They are counted in
/// double, since a careless spacing asks for more than an integer holds.
octant::Vec3d PointsToCover(const octant::Box& box, double spacing);

/// A grid of equal spacings around the centre of the box.
octant::Grid CenteredGrid(const octant::Box& box, octant::Vec3<octant::Index> size, double spacing);

/// A grid from one corner of the box to the other. An axis that has one point, or along which the
/// box is flat, is centred and has the largest spacing of the others.
octant::Grid SpanningGrid(const octant::Box& box, octant::Vec3<octant::Index> size);

} // namespace vtkOctant
