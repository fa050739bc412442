// Puts questions about meshes to the library, and its answers to the oracle.
#pragma once

#include "fixture.h"
#include "mesh/surface_distance.h"
#include "support/mesh_oracle.h"
#include "support/shapes.h"

namespace octant::test {

struct Distances {
  std::vector<double> distance;
  Points closestPoint;
  std::vector<std::int32_t> closestTriangle;
};

struct MeshOptions {
  Sign sign = Sign::Automatic;
  Bodies::From bodiesFrom = Bodies::From::Labels;
  double maxDistance = infinity;
  int leafSize = TriangleTree::defaultLeafSize;
};

TriangleTree treeOf(Device& device, const Mesh& mesh, int leafSize = TriangleTree::defaultLeafSize);
Solids solidsOf(const TriangleTree& tree, const Mesh& mesh, Bodies::From from);

/// A mesh that is ready for questions about its bodies.
struct Scene {
  Scene(Device& device, const Mesh& mesh, Bodies::From from = Bodies::From::Labels)
      : tree(treeOf(device, mesh)), solids(solidsOf(tree, mesh, from)) {}

  TriangleTree tree;
  Solids solids;
};

Distances measure(const TriangleTree& tree, const DistanceQuery& query, const PointSource& points,
                  const Progress& progress = {});
Distances measure(Device& device, const Mesh& mesh, const Points& points,
                  const MeshOptions& options = {});

/// Judges everything but the signs.
testing::AssertionResult agreeWithBruteForce(const Distances& answers, const Mesh& mesh,
                                             const Points& points, double maxDistance = infinity);

/// Points throughout the mesh's box, close to its faces, edges and corners, and on a grid that
/// falls exactly on its box's faces, edges and diagonals.
Points probesAround(const Mesh& mesh);

/// What a mesh is meant to be.
struct Intent {
  /// Clean and rightly oriented. A point is inside if any of them winds round it more than half.
  std::vector<Mesh> solids;
  /// Clean and rightly oriented. Gives its side to the points that it is nearest to.
  Mesh sheet;
  /// Signs are not judged this close to a cracked surface.
  double crackWidth = 0;
};

struct BodyCounts {
  Index solids;
  Index sheets;
};

/// Its members take geometry as given, and place it.
class MeshFixture : public Fixture {
protected:
  using Fixture::placed;
  static Mesh placed(Mesh mesh);

  testing::AssertionResult hasDistances(const Mesh& mesh, const Points& points,
                                        const std::vector<double>& expected,
                                        Sign sign = Sign::Automatic) const;

  /// Distances and ids are those of brute force, and signs are those of the intent.
  testing::AssertionResult behavesAs(const Mesh& mesh, const Intent& intent, const Points& probes,
                                     const MeshOptions& options = {}) const;
  testing::AssertionResult encloses(const Mesh& mesh, const std::vector<Mesh>& solids,
                                    Bodies::From from = Bodies::From::Labels) const;

  testing::AssertionResult hasBodies(const Mesh& mesh, BodyCounts expected,
                                     Bodies::From from = Bodies::From::Labels) const;
};

} // namespace octant::test
