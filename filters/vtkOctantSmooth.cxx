#include "vtkOctantSmooth.h"

#include <vtkObjectFactory.h>

#include "input/Outlines.h"
#include "output/Carry.h"
#include "output/Motion.h"
#include "pipeline/SearchCost.h"
#include "points/neighbors.h"
#include "smoothing/smooth.h"
#include "support/Properties.h"
#include "trees/Graphs.h"
#include "trees/SearchedPoints.h"

using vtkOctant::Blocks;
using vtkOctant::Column;
using vtkOctant::Inputs;
using vtkOctant::IsChosen;
using vtkOctant::Job;
using vtkOctant::JoinedArray;
using vtkOctant::PointArrays;
using vtkOctant::RequireMemory;
using vtkOctant::RequireRange;
using vtkOctant::Workload;

namespace {

constexpr int MostIterations = 100000;

/// So many steps of a vertex cost about as much as a search for a closest point.
constexpr std::size_t StepsPerQuery = 100;

/// The share of the progress bar that finding the neighbours gets.
constexpr double Built = 0.2;

constexpr const char* Displacement = "Displacement";
constexpr const char* IterationsField = "SmoothIterations";

/// The edges of a volume's skin would leave the values inside it as they are.
bool UsesEdges(const Blocks& input, const octant::GraphRules& rules) {
  return HasOutlines(input) && (rules.movesPoints || !HasVolumes(input));
}

/// What smooths the Input: the graph of its edges, or else the tree of its points.
class Smoother {
public:
  Smoother(Job& job, const octant::GraphRules& rules, int count, int iterations)
      : Count(count), Iterations(iterations), Progress(octant::portion(job.Progress, Built, 1)) {
    if (UsesEdges(job.Input, rules)) {
      this->Edges = FetchGraphIndex(job, rules);
    } else {
      this->Points.emplace(job);
      this->Ghosts = FindGhostCopies(job.Input);
    }
    job.Progress(Built);
  }

  /// The sink fills one of the `arrays`.
  void Move(const octant::Sink<octant::Vec3d>& positions, const PointArrays& arrays) const {
    if (this->Edges) {
      smoothPoints(this->Edges->Graph, this->Iterations, positions, this->Progress);
    } else {
      smoothPoints(this->Points->GetTree(), this->Count, this->Iterations, positions,
                   this->Progress);
    }
    arrays.FillGhosts(this->Ghosts);
  }

  void Diffuse(const std::vector<octant::Channel>& channels, const PointArrays& arrays) const {
    if (this->Edges) {
      diffuse(this->Edges->Graph, this->Iterations, channels, this->Progress);
    } else {
      diffuse(this->Points->GetTree(), this->Count, this->Iterations, channels, this->Progress);
    }
    arrays.FillGhosts(this->Ghosts);
  }

private:
  int Count, Iterations;
  octant::Progress Progress;
  std::shared_ptr<const vtkOctant::GraphIndex> Edges;
  std::optional<vtkOctant::SearchedPoints> Points;
  std::vector<vtkOctant::GhostCopy> Ghosts;
};

JoinedArray FindQuantity(const Blocks& input, const std::string& name) {
  for (const JoinedArray& array : JoinedArray::AllOf(input)) {
    if (array.Name == name && array.IsQuantity()) {
      return array;
    }
    if (array.Name == name) {
      throw octant::Error("Array is '" + name +
                          "', which holds integers, labels or text, and those are never averaged. "
                          "If it is a quantity, copy it to a real array with the Calculator.");
    }
  }
  throw octant::Error("Array is '" + name +
                      "', but the Input has no point array of that name. Choose one that it has, "
                      "or None to move the points.");
}

/// Simulations have a Displacement of their own, which must not be lost.
Column<double> AddDisplacement(const Blocks& output, PointArrays& arrays, int components) {
  if (output.Whole->GetFieldData()->HasArray(IterationsField) == 0) {
    SetAside(output, Displacement);
  }
  return arrays.Add<double>(Displacement, components);
}

void MovePoints(Job& job, const Smoother& smoother) {
  RequireMemory(job, 2 * sizeof(octant::Vec3d));
  const Blocks output = MakeMovable(job.Input, job.Outputs[0]);
  PointArrays arrays(job.Outputs[0]);
  const Column<double> column = AddDisplacement(output, arrays, 3);
  smoother.Move(VectorsInto(column), arrays);
  MovePointsTo(column, output);
  arrays.Show(Displacement);
}

void DiffuseArray(Job& job, const Smoother& smoother, const JoinedArray& array) {
  const std::size_t width = array.Components;
  RequireMemory(job, 2 * width * sizeof(double));
  const Blocks output(job.Outputs[0]);
  PointArrays arrays(job.Outputs[0]);
  std::vector<octant::Channel> channels;
  const Column<double> values = AddChannels(array, output, arrays, channels);
  smoother.Diffuse(channels, arrays);

  const Column<double> changes = array.Name == Displacement
                                     ? arrays.Add<double>("DisplacementChange", array.Components)
                                     : AddDisplacement(output, arrays, array.Components);
  vtkOctant::ForEachChunk(output.Points.Total(), [&](std::size_t first, std::size_t count) {
    std::vector<double> given(count);
    for (std::size_t component = 0; component < width; ++component) {
      channels[component].values.read(first, count, given.data());
      output.Points.Split(first, count, [&](const vtkOctant::Ranges::Piece& piece) {
        for (std::size_t index = 0; index < piece.Count; ++index) {
          const std::size_t at = (piece.InPart + index) * width + component;
          changes.Parts[piece.Part][at] = values.Parts[piece.Part][at] - given[piece.InRun + index];
        }
      });
    }
  });
  arrays.Show(array.Name.c_str());
}

} // namespace

vtkStandardNewMacro(vtkOctantSmooth);

void vtkOctantSmooth::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Iterations: " << this->Iterations << "\n";
  os << indent << "Count: " << this->Count << "\n";
  os << indent << "KeepBoundaries: " << this->KeepBoundaries << "\n";
  os << indent << "KeepCreases: " << this->KeepCreases << "\n";
  os << indent << "CreaseAngle: " << this->CreaseAngle << "\n";
}

int vtkOctantSmooth::GetOutputType(vtkDataObject* input) {
  return this->GetRules().movesPoints ? vtkOctant::MovableTypeOf(input)
                                      : input->GetDataObjectType();
}

void vtkOctantSmooth::Validate() {
  RequireRange("Iterations", this->Iterations, 0, MostIterations);
  RequireRange("Count", this->Count, 1, octant::NeighborSearch::maxCount);
  if (this->KeepCreases && !(this->CreaseAngle >= 0 && this->CreaseAngle <= 180)) {
    throw octant::Error("CreaseAngle must be from 0 to 180 degrees.");
  }
}

octant::GraphRules vtkOctantSmooth::GetRules() {
  return {!IsChosen(this->GetSelectedArray(0, "")), this->KeepBoundaries, this->KeepCreases,
          this->CreaseAngle * octant::pi / 180};
}

vtkOctant::Sharing vtkOctantSmooth::GetSharing(int /*port*/) { return vtkOctant::Sharing::All; }

Workload vtkOctantSmooth::Estimate(const Inputs& inputs) {
  const Blocks& input = inputs.Input;
  const octant::GraphRules rules = this->GetRules();
  const std::size_t points = input.Points.Total();
  if (UsesEdges(input, rules)) {
    const std::size_t steps = points * this->Iterations * (rules.movesPoints ? 2 : 1);
    return {points, steps / StepsPerQuery, [&input, rules](const octant::Device& device) {
              return HasGraphIndex(device, input, rules);
            }};
  }
  const std::size_t searches = points + points * this->Iterations / octant::iterationsPerSearch;
  return PointWorkload(input,
                       vtkOctant::QueriesOf(searches, vtkOctant::NearestSearchCost(this->Count)));
}

void vtkOctantSmooth::Execute(Job& job) {
  const octant::GraphRules rules = this->GetRules();
  if (rules.movesPoints) {
    RequireMovable(job.Input);
    MovePoints(job, Smoother(job, rules, this->Count, this->Iterations));
  } else {
    const JoinedArray array = FindQuantity(job.Input, this->GetSelectedArray(0, ""));
    DiffuseArray(job, Smoother(job, rules, this->Count, this->Iterations), array);
  }
  vtkOctant::AddField(job.Fields, IterationsField, {this->Iterations});
}
