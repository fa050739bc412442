#include "support/shapes.h"

#include <algorithm>
#include <cmath>

namespace octant::test {
namespace {

/// Exact at both ends, so that faces meet exactly.
double between(double low, double high, double t) { return low * (1 - t) + high * t; }

/// A whole turn gives exactly the start, so that seams weld.
Vec3d onCircle(double turns) {
  const double angle = 2 * pi * (turns - std::floor(turns));
  return {std::cos(angle), std::sin(angle), 0};
}

} // namespace

Mesh patch(Index uSteps, Index vSteps, const std::function<Vec3d(double u, double v)>& position) {
  const Index stride = uSteps + 1;
  Mesh mesh;
  mesh.vertices = generatePoints(std::size_t{stride} * (vSteps + 1), [&](std::size_t i) {
    const std::size_t row = i / stride;
    return position(static_cast<double>(i % stride) / uSteps, static_cast<double>(row) / vSteps);
  });
  for (Index v = 0; v < vSteps; ++v) {
    for (Index u = 0; u < uSteps; ++u) {
      const Index corner = v * stride + u;
      mesh.triangles.push_back({corner, corner + 1, corner + stride + 1});
      mesh.triangles.push_back({corner, corner + stride + 1, corner + stride});
    }
  }
  return mesh;
}

Mesh terrain(Index steps, const std::function<double(double x, double y)>& height) {
  return patch(steps, steps, [&](double x, double y) { return Vec3d{x, y, height(x, y)}; });
}

Mesh boxFace(const Bounds& bounds, int face, Index steps) {
  const int axis = face / 2;
  const bool isHigh = face % 2 == 1;
  const Mesh mesh = patch(steps, steps, [&](double u, double v) {
    std::array<double, 3> t{};
    t[axis] = isHigh ? 1 : 0;
    t[(axis + 1) % 3] = u;
    t[(axis + 2) % 3] = v;
    const auto& [low, high] = bounds;
    return Vec3d{between(low.x, high.x, t[0]), between(low.y, high.y, t[1]),
                 between(low.z, high.z, t[2])};
  });
  return isHigh ? mesh : reversed(mesh);
}

std::vector<Mesh> boxFaces(const Bounds& bounds, Index steps) {
  std::vector<Mesh> faces(6);
  for (int face = 0; face < 6; ++face) {
    faces[face] = boxFace(bounds, face, steps);
  }
  return faces;
}

Mesh box(const Bounds& bounds, Index steps) { return welded(joined(boxFaces(bounds, steps))); }

Mesh cube(double low, double high) { return box({{low, low, low}, {high, high, high}}); }

Mesh unevenBox(const Bounds& bounds, Index mostSteps) {
  std::vector<Mesh> faces(6);
  for (int face = 0; face < 6; ++face) {
    faces[face] = boxFace(bounds, face, 1 + face % mostSteps);
  }
  return joined(faces);
}

Mesh cubeAt(Vec3d low) { return box({low, low + Vec3d{1, 1, 1}}); }

Mesh hollowCube() { return joined({cube(), reversed(cube(0.25, 0.75))}); }

Mesh voxels(const Points& cells, InnerFaces innerFaces) {
  std::vector<Mesh> faces;
  for (const Vec3d& cell : cells) {
    for (int face = 0; face < 6; ++face) {
      const Vec3d below = cell - convert<double>(Vec3<bool>{face == 0, face == 2, face == 4});
      const bool isShared = face % 2 == 0 && std::count(cells.begin(), cells.end(), below) > 0;
      if (!isShared || innerFaces == InnerFaces::Twice) {
        faces.push_back(boxFace({cell, cell + Vec3d{1, 1, 1}}, face));
      }
    }
  }
  return joined(faces);
}

Mesh sphere(Vec3d center, double radius, Index steps) {
  return mapped(box({{-1, -1, -1}, {1, 1, 1}}, steps),
                [&](Vec3d point) { return center + normalized(point) * radius; });
}

Mesh torus(double tubeRadius, Index steps) {
  return welded(patch(2 * steps, steps, [&](double u, double v) {
    const Vec3d tube = onCircle(v) * tubeRadius;
    return onCircle(u) * (1 + tube.x) + Vec3d{0, 0, tube.y};
  }));
}

Mesh tetrahedron(double size) {
  return {{{0, 0, 0}, {size, 0, 0}, {0, size, 0}, {0, 0, size}},
          {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}},
          {}};
}

Mesh prism(const Points& outline, const std::vector<Vec3<Index>>& cap) {
  const auto raise = [](Vec3d point) { return point + Vec3d{0, 0, 1}; };
  Mesh sides;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec3d from = outline[i];
    const Vec3d to = outline[(i + 1) % outline.size()];
    sides.add(from, to, raise(to));
    sides.add(from, raise(to), raise(from));
  }
  const Mesh bottom{outline, cap, {}};
  return welded(joined({sides, reversed(bottom), mapped(bottom, raise)}));
}

Mesh cylinder(double height, Index sides, Index bands, Index capRings) {
  const Mesh wall = patch(sides, bands, [&](double u, double v) {
    return onCircle(u) + Vec3d{0, 0, v * height};
  });
  const Mesh rings = patch(sides, capRings, [](double u, double v) { return onCircle(u) * v; });
  // In the innermost ring, every other triangle has two corners on the axis.
  const Mesh bottom = without(rings, [&](std::size_t id, Vec3d /*centroid*/) {
    return id < 2 * std::size_t{sides} && id % 2 == 0;
  });
  const Mesh top = mapped(reversed(bottom), [&](Vec3d p) { return Vec3d{p.x, p.y, height}; });
  return welded(joined({wall, bottom, top}));
}

Mesh cone(double height, Index sides) {
  Mesh mesh;
  for (Index side = 0; side < sides; ++side) {
    const double angle = 2 * pi * side / sides;
    const Index next = (side + 1) % sides;
    mesh.vertices.push_back({std::cos(angle), std::sin(angle), 0});
    mesh.triangles.push_back({next, side, sides});
    mesh.triangles.push_back({side, next, sides + 1});
  }
  mesh.vertices.insert(mesh.vertices.end(), {{0, 0, 0}, {0, 0, height}});
  return mesh;
}

std::vector<Mesh> phantom(Index steps) {
  std::vector<Mesh> bodies{sphere({0, 0, 0}, 1, steps)};
  for (const double radius : {0.45, 0.3, 0.15}) {
    bodies.push_back(sphere({0, 0, 0.4}, radius, steps));
  }
  for (const Vec3d& site : lattice({4, 2, 2}, 0.25)) {
    const Vec3d low = site - Vec3d{0.5, 0.25, 0.625};
    bodies.push_back(box({low, low + Vec3d{0.25, 0.25, 0.25}}, steps));
  }
  return bodies;
}

} // namespace octant::test
