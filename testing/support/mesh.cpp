#include "support/mesh.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "support/random.h"

namespace octant::test {
namespace {

bool isSelected(const Mesh& mesh, std::size_t id, const Selection& selection) {
  return selection(id, mesh.centroid(id));
}

std::vector<double> cumulativeAreas(const Mesh& mesh) {
  std::vector<double> areas(mesh.triangles.size());
  double sum = 0;
  for (std::size_t id = 0; id < areas.size(); ++id) {
    const auto [a, b, c] = mesh.corners(id);
    sum += length(cross(b - a, c - a)) / 2;
    areas[id] = sum;
  }
  return areas;
}

} // namespace

Vec3d Mesh::centroid(std::size_t id) const {
  const auto [a, b, c] = corners(id);
  return (a + b + c) * (1.0 / 3);
}

Vec3d Mesh::normal(std::size_t id) const {
  const auto [a, b, c] = corners(id);
  return normalized(cross(b - a, c - a));
}

void Mesh::add(Vec3d a, Vec3d b, Vec3d c) {
  const auto first = static_cast<Index>(vertices.size());
  vertices.insert(vertices.end(), {a, b, c});
  triangles.push_back({first, first + 1, first + 2});
}

Selection every(std::size_t period) {
  return [period](std::size_t id, Vec3d /*centroid*/) { return id % period == 0; };
}

Mesh joined(const std::vector<Mesh>& parts) {
  Mesh whole;
  for (const Mesh& part : parts) {
    const auto first = static_cast<Index>(whole.vertices.size());
    whole.vertices.insert(whole.vertices.end(), part.vertices.begin(), part.vertices.end());
    for (const Vec3<Index>& triangle : part.triangles) {
      whole.triangles.push_back(triangle + Vec3<Index>{first, first, first});
    }
  }
  return whole;
}

Mesh labelled(const std::vector<Mesh>& parts) {
  Mesh whole = joined(parts);
  for (Index label = 0; label < parts.size(); ++label) {
    whole.labels.insert(whole.labels.end(), parts[label].triangles.size(), label);
  }
  return whole;
}

Mesh mapped(Mesh mesh, const PointMap& map) {
  mesh.vertices = mapped(std::move(mesh.vertices), map);
  return mesh;
}

Mesh moved(Mesh mesh, Vec3d offset) {
  return mapped(std::move(mesh), [=](Vec3d point) { return point + offset; });
}

Mesh reversed(Mesh mesh, const Selection& selection) {
  for (std::size_t id = 0; id < mesh.triangles.size(); ++id) {
    if (isSelected(mesh, id, selection)) {
      std::swap(mesh.triangles[id].y, mesh.triangles[id].z);
    }
  }
  return mesh;
}

Mesh without(const Mesh& mesh, const Selection& selection) {
  Mesh rest{mesh.vertices, {}, {}};
  for (std::size_t id = 0; id < mesh.triangles.size(); ++id) {
    if (!isSelected(mesh, id, selection)) {
      rest.triangles.push_back(mesh.triangles[id]);
    }
  }
  return rest;
}

Mesh shuffled(Mesh mesh, std::uint64_t seed) {
  Random(seed).shuffle(mesh.triangles);
  return mesh;
}

Mesh welded(const Mesh& mesh) {
  std::vector<Index> order(mesh.vertices.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](Index a, Index b) { return precedes(mesh.vertices[a], mesh.vertices[b]); });

  Mesh result;
  std::vector<Index> newId(order.size());
  for (const Index id : order) {
    if (result.vertices.empty() || precedes(result.vertices.back(), mesh.vertices[id])) {
      result.vertices.push_back(mesh.vertices[id]);
    }
    newId[id] = static_cast<Index>(result.vertices.size() - 1);
  }
  for (const Vec3<Index>& triangle : mesh.triangles) {
    result.triangles.push_back({newId[triangle.x], newId[triangle.y], newId[triangle.z]});
  }
  return result;
}

Mesh soup(const Mesh& mesh, double jitter) {
  Mesh result;
  result.vertices = generatePoints(3 * mesh.triangles.size(), [&](std::size_t i) {
    return mesh.corners(i / 3)[i % 3] + Random(3, i).inBox({-1, -1, -1}, {1, 1, 1}) * jitter;
  });
  for (Index first = 0; first < result.vertices.size(); first += 3) {
    result.triangles.push_back({first, first + 1, first + 2});
  }
  return result;
}

Mesh subdivided(const Mesh& mesh) {
  Mesh result{mesh.vertices, {}, {}};
  std::unordered_map<std::uint64_t, Index> midpoints(2 * mesh.triangles.size());
  const auto midpoint = [&](Index a, Index b) {
    const std::uint64_t edge = std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
    const auto [entry, isNew] = midpoints.try_emplace(edge, result.vertices.size());
    if (isNew) {
      result.vertices.push_back((mesh.vertices[a] + mesh.vertices[b]) * 0.5);
    }
    return entry->second;
  };
  for (const auto& [a, b, c] : mesh.triangles) {
    const Index ab = midpoint(a, b);
    const Index bc = midpoint(b, c);
    const Index ca = midpoint(c, a);
    result.triangles.insert(result.triangles.end(),
                            {{a, ab, ca}, {b, bc, ab}, {c, ca, bc}, {ab, bc, ca}});
  }
  return result;
}

double areaOf(const Mesh& mesh) { return cumulativeAreas(mesh).back(); }

std::vector<double> volumesOf(const Mesh& mesh) {
  std::vector<double> volumes(mesh.bodyCount(), 0);
  const Vec3d apex = mesh.corners(0)[0];
  for (std::size_t id = 0; id < mesh.triangles.size(); ++id) {
    const auto [a, b, c] = mesh.corners(id);
    volumes[mesh.bodyOf(id)] += dot(cross(b - a, c - a), a - apex) / 6;
  }
  return volumes;
}

Points sampleSurface(const Mesh& mesh, std::size_t count, double noise) {
  const std::vector<double> areas = cumulativeAreas(mesh);
  return generatePoints(count, [&](std::size_t i) {
    Random random(5, i);
    const auto chosen =
        std::lower_bound(areas.begin(), areas.end(), random.uniform() * areas.back());
    const auto [a, b, c] = mesh.corners(static_cast<std::size_t>(chosen - areas.begin()));
    const Vec3d onFarEdge = b + (c - b) * random.uniform();
    const Vec3d onSurface = a + (onFarEdge - a) * std::sqrt(random.uniform());
    return noise > 0 ? onSurface + random.gaussianVector() * noise : onSurface;
  });
}

} // namespace octant::test
