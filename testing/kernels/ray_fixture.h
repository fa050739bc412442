// Puts rays to the library, and its answers to the oracle.
#pragma once

#include "mesh_fixture.h"
#include "rays/radiograph.h"
#include "rays/ray_cast.h"
#include "support/ray_oracle.h"

namespace octant::test {

/// The part of each ray that counts.
struct Reach {
  double from = 0;
  double to = infinity;
};

/// Refers to `rays`.
Rays<PointSource> sourceOf(const RaySet& rays, Reach reach = {});
using octant::sourceOf;

RaySet listOf(const std::vector<Ray>& rays);

struct FirstHits {
  std::vector<double> distance;
  Points point, normal;
  std::vector<std::int32_t> triangle, body;
};

struct Paths {
  std::vector<double> length, transmission;
  std::vector<std::vector<double>> byMaterial, byBand;
  PathTotals totals;
};

/// Makes each body of the material with its number.
Media materialPerBody(Index count);

FirstHits hitsOf(const Scene& scene, const Rays<PointSource>& rays, const Progress& progress = {});
Paths pathsOf(const Scene& scene, const Media& media, const Rays<PointSource>& rays,
              const Progress& progress = {});
Paths radiographOf(const Scene& scene, const Media& media, const Beam& beam,
                   const Detector& detector, const Progress& progress = {});
std::vector<Stretch> stretchesOf(const Scene& scene, const Rays<PointSource>& rays);

/// What an oracle says of some rays.
struct Truth {
  /// Clean and facing outward. For hits, its triangles have the ids of those in the scene.
  Mesh intent;
  RaySet rays;
  std::vector<Crossings> crossings;
  double tolerance;

  testing::AssertionResult hasHits(const Scene& scene, Reach reach = {}) const;
  /// In all, and by body.
  testing::AssertionResult hasLengths(const Scene& scene, Reach reach = {}) const;
  testing::AssertionResult hasStretches(const Scene& scene, Reach reach = {}) const;
  /// Both of the above.
  testing::AssertionResult hasPaths(const Scene& scene, Reach reach = {}) const;
  testing::AssertionResult hasHitsAndPaths(const Scene& scene, Reach reach = {}) const;
};

/// Its members take geometry as given, and place it.
class RayFixture : public MeshFixture {
protected:
  using MeshFixture::placed;
  static RaySet placed(RaySet rays);

  Scene sceneOf(const Mesh& mesh, Bodies::From from = Bodies::From::Labels) const {
    return {device(), placed(mesh), from};
  }

  /// For rays in general position.
  static Truth truthOf(const Mesh& intent, const RaySet& rays);

  /// Hits and paths of rays aimed at the intent are those of brute force.
  testing::AssertionResult tracesAs(const Mesh& mesh, const Mesh& intent) const;

  testing::AssertionResult hasLengths(const Mesh& mesh, const std::vector<Ray>& rays,
                                      const std::vector<double>& expected, Reach reach = {}) const;
  testing::AssertionResult hitsAt(const Mesh& mesh, const std::vector<Ray>& rays,
                                  const std::vector<double>& expected, Reach reach = {}) const;
};

} // namespace octant::test
