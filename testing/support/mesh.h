// A triangle mesh on the host, and the ways in which users' meshes are combined and damaged.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "support/clouds.h"

namespace octant::test {

struct Mesh {
  Points vertices;
  std::vector<Vec3<Index>> triangles;
  /// By triangle, or empty. Only `labelled` makes them, so it is the last step.
  std::vector<Index> labels;

  std::array<Vec3d, 3> corners(std::size_t id) const {
    const Vec3<Index> triangle = triangles[id];
    return {vertices[triangle.x], vertices[triangle.y], vertices[triangle.z]};
  }

  Index bodyCount() const { return labels.empty() ? 1 : labels.back() + 1; }
  Index bodyOf(std::size_t id) const { return labels.empty() ? 0 : labels[id]; }

  Vec3d centroid(std::size_t id) const;
  /// Of unit length.
  Vec3d normal(std::size_t id) const;

  /// Appends a triangle with vertices of its own.
  void add(Vec3d a, Vec3d b, Vec3d c);
};

/// Picks triangles.
using Selection = std::function<bool(std::size_t id, Vec3d centroid)>;

/// Triangles 0, period, 2 period and so on.
Selection every(std::size_t period);

Mesh joined(const std::vector<Mesh>& parts);
/// Joined, with each triangle labelled by the number of its part.
Mesh labelled(const std::vector<Mesh>& parts);

Mesh mapped(Mesh mesh, const PointMap& map);
Mesh moved(Mesh mesh, Vec3d offset);
Mesh reversed(Mesh mesh, const Selection& selection = every(1));
Mesh without(const Mesh& mesh, const Selection& selection);
Mesh shuffled(Mesh mesh, std::uint64_t seed = 1);

/// Coincident vertices become one.
Mesh welded(const Mesh& mesh);
/// No vertex is shared, and each moves by up to `jitter` along each axis.
Mesh soup(const Mesh& mesh, double jitter = 0);
/// Each triangle becomes four.
Mesh subdivided(const Mesh& mesh);

double areaOf(const Mesh& mesh);
/// By label, or one for a mesh without labels. Negative where the triangles face inward.
std::vector<double> volumesOf(const Mesh& mesh);

/// Uniform over the area, then moved by Gaussian noise of this deviation along each axis.
Points sampleSurface(const Mesh& mesh, std::size_t count, double noise);

} // namespace octant::test
