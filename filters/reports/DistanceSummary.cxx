#include "reports/DistanceSummary.h"

#include "input/Points.h"
#include "support/Parallel.h"

namespace vtkOctant {
namespace {

struct Tally {
  double Min = octant::infinity;
  double Max = -octant::infinity;
  double Sum = 0;
  double SumOfSquares = 0;
  std::size_t Measured = 0;
  std::size_t Within = 0;
  std::size_t OutOfRange = 0;
  std::size_t Unusable = 0;
};

Tally Join(const Tally& a, const Tally& b) {
  return {std::min(a.Min, b.Min),          std::max(a.Max, b.Max),  a.Sum + b.Sum,
          a.SumOfSquares + b.SumOfSquares, a.Measured + b.Measured, a.Within + b.Within,
          a.OutOfRange + b.OutOfRange,     a.Unusable + b.Unusable};
}

Tally Judge(vtkDataSet* data, const double* distances, double tolerance, signed char* verdicts) {
  const PointReader points(data);
  const GhostFlags allGhosts = GhostPointsOf(data);
  const auto judgeRun = [&](std::size_t first, std::size_t count) {
    // Local copies, which the stores of single bytes cannot alias.
    const GhostFlags ghosts = allGhosts;
    const double limit = tolerance;
    const double* run = distances;
    signed char* flags = verdicts;
    Tally tally;
    for (std::size_t id = first; id < first + count; ++id) {
      const double distance = run[id];
      const bool measured = !std::isnan(distance);
      const bool usable = measured || isUsable(points[id]);
      const int within = std::fabs(distance) <= limit ? 1 : 0;
      flags[id] = static_cast<signed char>(usable ? within : -1);
      if (ghosts[id]) {
        continue;
      }
      if (measured) {
        tally.Min = std::min(tally.Min, distance);
        tally.Max = std::max(tally.Max, distance);
        tally.Sum += distance;
        tally.SumOfSquares += distance * distance;
        tally.Measured += 1;
        tally.Within += within;
      } else {
        (usable ? tally.OutOfRange : tally.Unusable) += 1;
      }
    }
    return tally;
  };
  return Reduce(data->GetNumberOfPoints(), Tally(), judgeRun, Join);
}

double Ratio(double sum, std::size_t count) {
  return count > 0 ? sum / static_cast<double>(count) : octant::notANumber;
}

} // namespace

double ChooseTolerance(double given, const std::function<double()>& diagonal) {
  return given > 0 ? given : 1e-3 * diagonal();
}

void DropEarlierDistances(vtkDataObject* output) {
  DropEarlierResults(output, "Distance", {"ClosestPoint", "ClosestCell", "ClosestBlock"},
                     {"SolidCount", "SheetCount"});
  for (const Block& block : Blocks(output).Parts) {
    // Alone, each of these names may be the user's or that of Neighbors.
    vtkDataSetAttributes* arrays = block.Data->GetAttributes(vtkDataObject::POINT);
    const auto has = [arrays](const char* name) { return arrays->HasArray(name) != 0; };
    if (has("Distance") && has("Offset") && has("NearestId")) {
      DropEarlierResults(block.Data, "Distance", {"Offset", "NearestId", "NearestBlock"}, {});
    }
  }
}

std::size_t SummarizeDistances(const Blocks& input, const Column<double>& distances,
                               double tolerance, PointArrays& arrays, vtkFieldData* fields) {
  const Column<signed char> verdicts = arrays.Add<signed char>("WithinTolerance");
  std::vector<Tally> tallies(input.Parts.size());
  tbb::parallel_for(std::size_t{0}, tallies.size(), [&](std::size_t part) {
    tallies[part] =
        Judge(input.Parts[part].Data, distances.Parts[part], tolerance, verdicts.Parts[part]);
  });
  const Tally all =
      input.Holders.Reduce(std::accumulate(tallies.begin(), tallies.end(), Tally(), Join), Join);

  const auto extreme = [&](double value) { return all.Measured > 0 ? value : octant::notANumber; };
  AddField(fields, "DistanceMin", {extreme(all.Min)});
  AddField(fields, "DistanceMax", {extreme(all.Max)});
  AddField(fields, "DistanceMean", {Ratio(all.Sum, all.Measured)});
  AddField(fields, "DistanceRMS", {std::sqrt(Ratio(all.SumOfSquares, all.Measured))});
  AddField(fields, "DistanceMaxAbs", {extreme(std::max(std::fabs(all.Min), std::fabs(all.Max)))});
  AddField(fields, "FractionWithinTolerance",
           {Ratio(static_cast<double>(all.Within), all.Measured + all.OutOfRange)});
  AddField(fields, "Tolerance", {tolerance});
  return all.Unusable;
}

} // namespace vtkOctant
