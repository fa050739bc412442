#include "meshes.h"

#include <cmath>

#include "obj_file.h"
#include "support/shapes.h"

namespace octant::test {
namespace {

/// Splitting makes four triangles of one, so each quartering of the scale saves one split.
Mesh readAndSplit(const std::string& path, int splits, double scale) {
  Mesh mesh = readObj(path);
  if (volumesOf(mesh).front() < 0) {
    mesh = reversed(mesh);
  }
  for (auto left = splits + std::lround(std::log2(scale) / 2); left > 0; --left) {
    mesh = subdivided(mesh);
  }
  return mesh;
}

/// A lumpy ball of 1.11M triangles, with an opening where it stood on the scanner's table.
Mesh makeScan(const Options& options) {
  if (!options.scanFile.empty()) {
    return readAndSplit(options.scanFile, 2, options.scale);
  }
  const auto addLumps = [](Vec3d p) {
    const double lobes = std::sin(4 * p.x + 1) * std::sin(3 * p.y) * std::cos(5 * p.z);
    const double ripples = std::sin(37 * p.x) * std::sin(41 * p.y) * std::sin(29 * p.z);
    return p * (1 + 0.3 * lobes + 0.01 * ripples);
  };
  const Mesh ball =
      without(sphere({0, 0, 0}, 1, options.scaledSide(305, 2)),
              [](std::size_t /*id*/, Vec3d centroid) { return normalized(centroid).z < -0.99; });
  return mapped(ball, addLumps);
}

/// A block of 0.83M triangles, with a groove and a flat land on top.
Mesh makePart(const Options& options) {
  if (!options.partFile.empty()) {
    return readAndSplit(options.partFile, 3, options.scale);
  }
  return mapped(box({{-1, -0.8, 0}, {1, 0.8, 1}}, options.scaledSide(263, 2)), [](Vec3d p) {
    return Vec3d{p.x, p.y, p.z * std::min(1.0, 0.4 + 2 * p.x * p.x)};
  });
}

} // namespace

Meshes meshesFor(const Options& options) {
  // As high as it is round, so that its walls are squares.
  const Index sides = options.scaledSide(276, 2);
  const Lazy<Mesh> even =
      lazily([=] { return mapped(cylinder(2 * pi, sides, sides, sides / 6), tilt); });
  const Lazy<Mesh> slivers = lazily([=] {
    return mapped(cylinder(2 * pi, static_cast<Index>(even().triangles.size() / 4), 1, 1), tilt);
  });
  const Lazy<Mesh> smallBall = lazily([=] {
    return sphere({0, 0, 0.02}, 0.01, options.scaledSide(130, 2));
  });
  const auto overSlab = [=] {
    return joined({box({{-1000, -1000, -1}, {1000, 1000, 0}}), smallBall()});
  };
  const auto ball = [=] { return sphere({0, 0, 0}, 1, options.scaledSide(289, 2)); };
  return {lazily([=] { return makeScan(options); }),
          lazily([=] { return makePart(options); }),
          even,
          slivers,
          smallBall,
          lazily(overSlab),
          lazily(ball),
          lazily([=] { return labelled(phantom(options.scaledSide(65, 2))); })};
}

} // namespace octant::test
