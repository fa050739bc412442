// Rays against every triangle in turn. It shares no arithmetic with the library.
//
// The meshes are what a test's mesh is meant to be: clean, and facing outward.
#pragma once

#include "support/rays.h"

namespace octant::test {

struct Crossing {
  /// From the origin, and negative behind it.
  double distance;
  Index triangle;
  /// Whether the ray comes from behind the triangle.
  bool leaves;
};

/// Along a ray's whole line: by distance, then those that leave, then by id.
using Crossings = std::vector<Crossing>;

/// In long double, for rays in general position.
Crossings crossingsOf(const Mesh& mesh, const Ray& ray);
/// In integers, which all coordinates must be, below 2^20. The ray is moved by an infinitesimal
/// along +x, then +y, then +z.
Crossings exactCrossingsOf(const Mesh& mesh, const Ray& ray);

/// The first from `minLength` to `maxLength`, or null.
const Crossing* firstOf(const Crossings& crossings, double minLength = 0,
                        double maxLength = infinity);

/// False for a line that has passed through a hole.
bool areBalanced(const Crossings& crossings);

/// A longest part of a ray that one body owns.
struct OwnedRun {
  double from, to;
  Index body;
};

/// Gives each point to the smallest of the labelled bodies that it is in.
class Ownership {
public:
  explicit Ownership(const Mesh& mesh);

  Index bodyCount() const { return static_cast<Index>(bodies_.size()); }
  /// Of the bodies for which `isIn` holds, or noIndex.
  Index ownerAmong(const std::function<bool(Index body)>& isIn) const;

  /// Those that have a length.
  std::vector<OwnedRun> runs(const Crossings& crossings, double minLength = 0,
                             double maxLength = infinity) const;
  std::vector<double> lengthsByBody(const std::vector<OwnedRun>& runs) const;

private:
  std::vector<Index> labels_;
  /// The one with the first claim comes first.
  std::vector<Index> bodies_;
};

/// `coefficients` is at body * bands + band.
double transmissionThrough(const std::vector<double>& lengthsByBody,
                           const std::vector<double>& coefficients,
                           const std::vector<double>& bandWeights);

/// The share of about `rayCount` directions, weighted by the cosine to `normal`, that are clear.
double ambientExposureAt(const Mesh& mesh, Vec3d point, Vec3d normal, Index rayCount);

/// The length within a mesh of one body, behind a triangle's centroid. NaN if it meets a hole.
double rayThicknessAt(const Mesh& mesh, std::size_t triangle);

/// Of a ball that touches a triangle's centroid from behind: how far it stays from the opposing
/// triangles. Negative if it cuts one.
double clearanceOfBall(const Mesh& mesh, std::size_t triangle, double diameter);

} // namespace octant::test
