// Clean meshes. The closed ones face outward.
#pragma once

#include "support/mesh.h"

namespace octant::test {

/// A map of the unit square, facing along d/du x d/dv.
Mesh patch(Index uSteps, Index vSteps, const std::function<Vec3d(double u, double v)>& position);

/// A height field over the unit square, facing up.
Mesh terrain(Index steps, const std::function<double(double x, double y)>& height);

/// Faces 0 to 5 look along -x, +x, -y, +y, -z and +z.
Mesh boxFace(const Bounds& bounds, int face, Index steps = 1);
std::vector<Mesh> boxFaces(const Bounds& bounds, Index steps = 1);

/// Of 12 steps^2 triangles, as is the sphere.
Mesh box(const Bounds& bounds, Index steps = 1);
Mesh cube(double low = 0, double high = 1);
Mesh sphere(Vec3d center, double radius, Index steps);

/// Its faces are cut into 1 to `mostSteps` steps in turn, so its edges have T-junctions.
Mesh unevenBox(const Bounds& bounds, Index mostSteps);

/// Of side 1.
Mesh cubeAt(Vec3d low);
/// The unit cube with the cavity [0.25, 0.75]^3.
Mesh hollowCube();

/// How often a face between two cells is stored.
enum class InnerFaces { Once, Twice };
/// Unit cubes, by their low corners.
Mesh voxels(const Points& cells, InnerFaces innerFaces);

/// About the z axis, with a centre line of radius 1.
Mesh torus(double tubeRadius, Index steps);

/// With corners at the origin and at `size` along each axis.
Mesh tetrahedron(double size);

/// A counterclockwise outline in z = 0, filled by the triangles `cap`, extruded to z = 1.
Mesh prism(const Points& outline, const std::vector<Vec3<Index>>& cap);

/// Of radius 1, from z = 0 to `height`. With one band and one ring it is what CAD exports: long
/// thin sides and fan caps.
Mesh cylinder(double height, Index sides, Index bands, Index capRings);

/// Two fans: a base of radius 1 in z = 0, and the sides up to a tip at `height`.
Mesh cone(double height, Index sides);

/// Twenty bodies of 12 steps^2 triangles each. The first is a ball of radius 1 about the
/// origin. It holds three nested balls, and a stack of sixteen equal bricks that share faces.
std::vector<Mesh> phantom(Index steps);

} // namespace octant::test
