#include "output/BodyArrays.h"

namespace vtkOctant {

octant::Sink<std::int32_t> AddBodyArrays(const Catalog& bodies, const Catalog& materials,
                                         PointArrays& arrays, vtkFieldData* fields) {
  bodies.AddFields(fields, "Body");
  materials.AddFields(fields, "Material");
  const auto intoBody = bodies.SinkInto(arrays.Add<int>("Body"));
  return Both(intoBody, materials.SinkInto(arrays.Add<int>("Material")));
}

Census::Census(const Blocks& points, const Catalog& bodies)
    : Points(points), Bodies(bodies), Counts(std::vector<vtkIdType>(bodies.Places.size() + 1)) {
  for (const Block& block : points.Parts) {
    this->Ghosts.push_back(GhostPointsOf(block.Data));
  }
}

octant::Sink<std::int32_t> Census::GetSink() {
  return [this](std::size_t first, std::size_t count, const std::int32_t* chunk) {
    vtkIdType* counts = this->Counts.local().data();
    this->Points.Points.Split(first, count, [&](const Ranges::Piece& piece) {
      const GhostFlags ghosts = this->Ghosts[piece.Part];
      for (std::size_t index = 0; index < piece.Count; ++index) {
        counts[chunk[piece.InRun + index] + 1] += ghosts[piece.InPart + index] ? 0 : 1;
      }
    });
  };
}

std::vector<vtkIdType> Census::GetPointsPerBody() const {
  std::vector<std::uint64_t> totals(this->Bodies.Ids.size());
  for (const std::vector<vtkIdType>& counts : this->Counts) {
    for (std::size_t body = 0; body < this->Bodies.Places.size(); ++body) {
      totals[this->Bodies.Places[body]] += counts[body + 1];
    }
  }
  totals = this->Points.Holders.SumEach(totals);
  return {totals.begin(), totals.end()};
}

} // namespace vtkOctant
