// Pairs of triangles by brute force. It shares no arithmetic with the library.
#pragma once

#include "support/mesh.h"

namespace octant::test {

using Triple = std::array<Vec3d, 3>;

/// For corners that are integers below 100 in magnitude: points whose convex hull is all that the
/// triangles have in common. They are found in integers, and rounded last.
Points commonPoints(const Triple& first, const Triple& second);

/// For such corners: whether they have a point in common off their shared corner or edge.
bool meetBeyondSharedCorners(const Triple& first, const Triple& second);

/// By a golden-section search along each edge, in long double.
double distanceBetween(const Triple& first, const Triple& second);
double distanceBetween(const Triple& triangle, const Mesh& mesh);

} // namespace octant::test
