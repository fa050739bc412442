#include "support/ray_oracle.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <tuple>

#include "support/mesh_oracle.h"

namespace octant::test {
namespace {

__extension__ using Integer = __int128;
using Real = long double;

template <class Number>
struct Vector {
  Number x, y, z;

  static Vector of(Vec3d a) {
    return {static_cast<Number>(a.x), static_cast<Number>(a.y), static_cast<Number>(a.z)};
  }
  Vector operator-(const Vector& b) const { return {x - b.x, y - b.y, z - b.z}; }
  Number dot(const Vector& b) const { return x * b.x + y * b.y + z * b.z; }
  Vector cross(const Vector& b) const {
    return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x};
  }
};

/// The side on which the moved line through the origin passes the edge. Moving the line by e adds
/// e . (direction x edge) to the volume that it spans with the edge.
template <class Number>
int sideOfEdge(const Vector<Number>& from, const Vector<Number>& to,
               const Vector<Number>& direction) {
  const Vector<Number> slope = direction.cross(to - from);
  // From the middle, so that the edge's two triangles round alike.
  for (const Number term : {-slope.dot(from) - slope.dot(to), slope.x, slope.y, slope.z}) {
    if (term != 0) {
      return term > 0 ? 1 : -1;
    }
  }
  return 0;
}

/// Two unit vectors across `axis`, and across each other.
std::array<Vec3d, 2> axesAcross(Vec3d axis) {
  axis = normalized(axis);
  const Vec3d first =
      normalized(cross(axis, std::abs(axis.x) < 0.5 ? Vec3d{1, 0, 0} : Vec3d{0, 1, 0}));
  return {first, cross(axis, first)};
}

/// Whether the corners are on one side of a plane, by far more than rounding.
bool isWellBeside(const std::array<Vec3d, 3>& corners, Vec3d origin, Vec3d normal) {
  int sides = 0;
  for (const Vec3d& corner : corners) {
    const double height = dot(corner - origin, normal);
    const double margin = 1e-12 * sumOfMagnitudes(corner - origin);
    sides += (height > margin ? 1 : 0) - (height < -margin ? 1 : 0);
  }
  return std::abs(sides) == 3;
}

void putInOrder(Crossings& crossings) {
  std::sort(crossings.begin(), crossings.end(), [](const Crossing& a, const Crossing& b) {
    return std::tuple(a.distance, !a.leaves, a.triangle) <
           std::tuple(b.distance, !b.leaves, b.triangle);
  });
}

template <class Number>
Crossings crossingsIn(const Mesh& mesh, const Ray& ray) {
  using V = Vector<Number>;
  const V origin = V::of(ray.origin);
  const V direction = V::of(ray.direction);
  const Real speed = std::sqrt(static_cast<Real>(direction.dot(direction)));
  const auto [u, v] = axesAcross(ray.direction);

  Crossings crossings;
  for (Index id = 0; id < mesh.triangles.size(); ++id) {
    const auto corners = mesh.corners(id);
    if (isWellBeside(corners, ray.origin, u) || isWellBeside(corners, ray.origin, v)) {
      continue;
    }
    const V a = V::of(corners[0]) - origin;
    const V b = V::of(corners[1]) - origin;
    const V c = V::of(corners[2]) - origin;
    const int sides =
        sideOfEdge(a, b, direction) + sideOfEdge(b, c, direction) + sideOfEdge(c, a, direction);
    if (std::abs(sides) == 3) {
      const V normal = (b - a).cross(c - a);
      // Equal fractions of integers round alike, so ties stay ties.
      const Real time = static_cast<Real>(normal.dot(a)) / static_cast<Real>(normal.dot(direction));
      crossings.push_back({static_cast<double>(time * speed), id, sides > 0});
    }
  }
  putInOrder(crossings);
  return crossings;
}

bool isOnLattice(Vec3d point) {
  return largestMagnitude(point) < 0x1p20 && point == snapped(point, 1);
}

} // namespace

Crossings crossingsOf(const Mesh& mesh, const Ray& ray) {
  Crossings crossings = crossingsIn<Real>(mesh, ray);
  // Faces in one plane may round to neighbouring doubles.
  for (std::size_t i = 1; i < crossings.size(); ++i) {
    const double before = crossings[i - 1].distance;
    if (crossings[i].distance - before <= 0x1p-51 * std::abs(before)) {
      crossings[i].distance = before;
    }
  }
  putInOrder(crossings);
  return crossings;
}

Crossings exactCrossingsOf(const Mesh& mesh, const Ray& ray) {
  if (!isOnLattice(ray.origin) || !isOnLattice(ray.direction) ||
      !std::all_of(mesh.vertices.begin(), mesh.vertices.end(), isOnLattice)) {
    throw std::invalid_argument("The exact oracle takes only small integers.");
  }
  return crossingsIn<Integer>(mesh, ray);
}

const Crossing* firstOf(const Crossings& crossings, double minLength, double maxLength) {
  const auto first = std::find_if(crossings.begin(), crossings.end(),
                                  [&](const Crossing& each) { return each.distance >= minLength; });
  return first != crossings.end() && first->distance <= maxLength ? &*first : nullptr;
}

bool areBalanced(const Crossings& crossings) {
  const std::size_t leaving = std::count_if(crossings.begin(), crossings.end(),
                                            [](const Crossing& each) { return each.leaves; });
  return 2 * leaving == crossings.size();
}

Ownership::Ownership(const Mesh& mesh) : labels_(mesh.labels) {
  labels_.resize(mesh.triangles.size(), 0);
  const std::vector<double> volumes = volumesOf(mesh);
  bodies_.resize(volumes.size());
  std::iota(bodies_.begin(), bodies_.end(), 0);
  // Tests keep their volumes either equal but for rounding, or well apart.
  std::stable_sort(bodies_.begin(), bodies_.end(),
                   [&](Index a, Index b) { return volumes[a] < volumes[b] * (1 - 1e-6); });
}

Index Ownership::ownerAmong(const std::function<bool(Index body)>& isIn) const {
  const auto owner = std::find_if(bodies_.begin(), bodies_.end(), isIn);
  return owner == bodies_.end() ? noIndex : *owner;
}

std::vector<OwnedRun> Ownership::runs(const Crossings& crossings, double minLength,
                                      double maxLength) const {
  std::vector<int> depths(bodies_.size(), 0);
  std::vector<OwnedRun> found;
  for (std::size_t i = 0; i + 1 < crossings.size(); ++i) {
    depths[labels_[crossings[i].triangle]] += crossings[i].leaves ? -1 : 1;
    const OwnedRun run{std::max(crossings[i].distance, minLength),
                       std::min(crossings[i + 1].distance, maxLength),
                       ownerAmong([&](Index body) { return depths[body] > 0; })};
    if (run.body == noIndex || run.from >= run.to) {
      continue;
    }
    if (!found.empty() && found.back().body == run.body && found.back().to == run.from) {
      found.back().to = run.to;
    } else {
      found.push_back(run);
    }
  }
  return found;
}

std::vector<double> Ownership::lengthsByBody(const std::vector<OwnedRun>& runs) const {
  std::vector<double> lengths(bodies_.size(), 0);
  for (const OwnedRun& run : runs) {
    lengths[run.body] += run.to - run.from;
  }
  return lengths;
}

double transmissionThrough(const std::vector<double>& lengthsByBody,
                           const std::vector<double>& coefficients,
                           const std::vector<double>& bandWeights) {
  Real passed = 0;
  for (std::size_t band = 0; band < bandWeights.size(); ++band) {
    Real depth = 0;
    for (std::size_t body = 0; body < lengthsByBody.size(); ++body) {
      depth += Real{lengthsByBody[body]} * coefficients[body * bandWeights.size() + band];
    }
    passed += bandWeights[band] * std::exp(-depth);
  }
  return static_cast<double>(passed / std::accumulate(bandWeights.begin(), bandWeights.end(), 0.L));
}

double ambientExposureAt(const Mesh& mesh, Vec3d point, Vec3d normal, Index rayCount) {
  const auto [u, v] = axesAcross(normal);
  const double pastOwnFace = 1e-9 * boundsOf(mesh.vertices).diagonal();
  Index clear = 0;
  for (Index i = 0; i < rayCount; ++i) {
    // Points spread evenly over a disc lift to directions that are weighted by the cosine.
    const double squaredRadius = (i + 0.5) / rayCount;
    const double angle = i * pi * (3 - std::sqrt(5.0));
    const Vec3d direction = (u * std::cos(angle) + v * std::sin(angle)) * std::sqrt(squaredRadius) +
                            normalized(normal) * std::sqrt(1 - squaredRadius);
    clear += firstOf(crossingsOf(mesh, {point, direction}), pastOwnFace) == nullptr ? 1 : 0;
  }
  return static_cast<double>(clear) / rayCount;
}

double rayThicknessAt(const Mesh& mesh, std::size_t triangle) {
  const Crossings crossings =
      crossingsOf(mesh, {mesh.centroid(triangle), mesh.normal(triangle) * -1.0});
  const auto own = std::find_if(crossings.begin(), crossings.end(),
                                [&](const Crossing& each) { return each.triangle == triangle; });
  if (own == crossings.end() || !areBalanced(crossings)) {
    return notANumber;
  }
  for (const OwnedRun& run : Ownership(mesh).runs(crossings, -infinity)) {
    if (run.from <= own->distance && own->distance < run.to) {
      return run.to - run.from;
    }
  }
  return notANumber;
}

double clearanceOfBall(const Mesh& mesh, std::size_t triangle, double diameter) {
  const Vec3d normal = mesh.normal(triangle);
  const Mesh opposing = without(mesh, [&](std::size_t id, Vec3d /*centroid*/) {
    return -dot(mesh.normal(id), normal) <= std::cos(50 * pi / 180);
  });
  const Vec3d center = mesh.centroid(triangle) - normal * (diameter / 2);
  return nearestOn(opposing, center).distance - diameter / 2;
}

} // namespace octant::test
