#include "pipeline/SearchCost.h"

#include <optional>

#include "input/Points.h"

namespace vtkOctant {
namespace {

constexpr std::size_t LargestSample = 512;
/// Its multiples spread evenly, and never fall into step with the rows of a lattice.
constexpr double GoldenRatio = 1.618033988749895;

template <class T>
T ReadOne(const octant::Source<T>& source, std::size_t id) {
  T value{};
  source.read(id, 1, &value);
  return value;
}

} // namespace

double EstimateNeighborCount(const Blocks& input, const std::string& radiusArray, double radius) {
  const auto total = static_cast<double>(input.Points.Total());
  // As many pairs as points resolve a single neighbour.
  const std::size_t size = std::min(static_cast<std::size_t>(std::sqrt(total)), LargestSample);
  if (size < 2) {
    return 0;
  }
  const octant::PointSource points = JoinPoints(input.Parts, GhostPoints::Drop);
  std::optional<JoinedScalars> ownRadii;
  if (IsChosen(radiusArray)) {
    ownRadii.emplace(input, radiusArray, "RadiusArray");
  }
  std::vector<octant::Vec3d> sample;
  std::vector<double> radii;
  for (std::size_t index = 0; index < size; ++index) {
    const auto id =
        static_cast<std::size_t>(total * std::fmod(GoldenRatio * static_cast<double>(index), 1.0));
    sample.push_back(std::visit(
        [id](const auto& source) { return octant::convert<double>(ReadOne(source, id)); }, points));
    radii.push_back(ownRadii ? ReadOne(ownRadii->Values, id) : radius);
  }

  std::size_t near = 0;
  for (std::size_t from = 0; from < size; ++from) {
    for (std::size_t to = 0; radii[from] >= 0 && to < size; ++to) {
      const bool within = squaredLength(sample[to] - sample[from]) <= octant::squared(radii[from]);
      near += within && to != from ? 1 : 0;
    }
  }
  return total * static_cast<double>(near) / static_cast<double>(size * (size - 1));
}

} // namespace vtkOctant
