#include "vtkOctantInterpolate.h"

#include <vtkObjectFactory.h>

#include "input/Points.h"
#include "output/Carry.h"
#include "pipeline/SearchCost.h"
#include "points/interpolate.h"
#include "points/nearest_point.h"
#include "support/Properties.h"
#include "trees/SearchedPoints.h"

using vtkOctant::Blocks;
using vtkOctant::Column;
using vtkOctant::Inputs;
using vtkOctant::IsChosen;
using vtkOctant::Job;
using vtkOctant::JoinedArray;
using vtkOctant::JoinedScalars;
using vtkOctant::PointArrays;
using vtkOctant::RequireRange;
using vtkOctant::Workload;

namespace {

using octant::NeighborSearch;
using octant::Weighting;

/// The share of the progress bar that building the tree gets.
constexpr double Built = 0.25;

constexpr const char* Valid = "Valid";

/// The Source's arrays, under the names that they get on the Input.
std::vector<JoinedArray> ListArrays(const Blocks& source) {
  std::vector<JoinedArray> arrays = JoinedArray::AllOf(source);
  const auto named = [](const std::string& name) {
    return [name](const JoinedArray& array) { return array.Name == name; };
  };
  arrays.erase(
      std::remove_if(arrays.begin(), arrays.end(), named(vtkDataSetAttributes::GhostArrayName())),
      arrays.end());
  for (JoinedArray& array : arrays) {
    if (array.Name.empty() || array.Name == Valid) {
      array.Name = vtkOctant::FreeName(
          array.Name.empty() ? "Unnamed" : "Valid_Source", [&](const std::string& name) {
            return std::any_of(arrays.begin(), arrays.end(), named(name));
          });
    }
  }
  return arrays;
}

/// The Source's active scalars, or else its first quantity, or else Valid.
std::string ChooseShown(const std::vector<JoinedArray>& arrays, const JoinedArray* firstQuantity) {
  auto shown = std::find_if(arrays.begin(), arrays.end(), [](const JoinedArray& array) {
    return !array.Roles.empty() && array.Roles.front() == vtkDataSetAttributes::SCALARS;
  });
  if (shown != arrays.end()) {
    return shown->Name;
  }
  return firstQuantity != nullptr ? firstQuantity->Name : Valid;
}

/// The arrays that the output gets, and the ends through which the kernels fill them.
class Results {
public:
  Results(const Job& job, bool averages)
      : Output(job.Outputs[0]), Sources(ListArrays(job.Reference)) {
    std::vector<std::string> names;
    std::size_t pointBytes = 1;
    for (const JoinedArray& array : this->Sources) {
      names.push_back(array.Name);
      pointBytes += std::max(array.BytesPerTuple(), array.Components * sizeof(double));
    }
    vtkOctant::RequireMemory(this->Output.Points.Total(), pointBytes,
                             "Use fewer points, or drop arrays of the Source with Pass Arrays.");

    PointArrays arrays(job.Outputs[0]);
    this->Flags = arrays.Add<signed char>(Valid);
    this->NearestIds = [flags = this->Flags](std::size_t first, std::size_t count,
                                             const std::int32_t* ids) {
      flags.Scatter(first, count, ids, [](auto* source, signed char* target, std::size_t size) {
        std::transform(source, source + size, target, [](std::int32_t id) { return id >= 0; });
      });
    };
    const JoinedArray* firstQuantity = nullptr;
    for (const JoinedArray& array : this->Sources) {
      SetAside(this->Output, array.Name, names);
      // One fraction, on any rank, shows that the values are no labels.
      const bool isQuantity = job.Group.Any(array.IsQuantity());
      firstQuantity = isQuantity && firstQuantity == nullptr ? &array : firstQuantity;
      if (averages && isQuantity) {
        AddChannels(array, this->Output, arrays, this->Channels);
      } else {
        this->NearestIds = vtkOctant::Both(AddCopies(array, this->Output), this->NearestIds);
      }
    }
    arrays.Show(ChooseShown(this->Sources, firstQuantity).c_str());
  }

  // The ends refer to the members.
  Results(const Results&) = delete;
  Results& operator=(const Results&) = delete;

  Blocks Output;
  std::vector<JoinedArray> Sources;
  Column<signed char> Flags;
  std::vector<octant::Channel> Channels;
  octant::Sink<std::int32_t> NearestIds;
};

/// Multiplies each value by its particle's volume.
void WeighByVolume(const JoinedScalars& masses, const JoinedScalars& densities,
                   std::vector<octant::Channel>& channels) {
  for (octant::Channel& channel : channels) {
    channel.values.read = [=, read = channel.values.read](std::size_t first, std::size_t count,
                                                          double* chunk) {
      std::vector<double> mass(count);
      std::vector<double> density(count);
      masses.Values.read(first, count, mass.data());
      densities.Values.read(first, count, density.data());
      read(first, count, chunk);
      for (std::size_t index = 0; index < count; ++index) {
        chunk[index] *= mass[index] / density[index];
      }
    };
  }
}

} // namespace

vtkStandardNewMacro(vtkOctantInterpolate);

vtkOctantInterpolate::vtkOctantInterpolate() { this->vtkAlgorithm::SetNumberOfInputPorts(2); }

void vtkOctantInterpolate::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Kernel: " << this->Kernel << "\n";
  os << indent << "Count: " << this->Count << "\n";
  os << indent << "Radius: " << this->Radius << "\n";
  os << indent << "Power: " << this->Power << "\n";
  os << indent << "Sharpness: " << this->Sharpness << "\n";
  os << indent << "Dimensions: " << this->Dimensions << "\n";
}

bool vtkOctantInterpolate::UsesVolumes() {
  const bool hasMass = IsChosen(this->GetSelectedArray(MASS_ARRAY, ""));
  if (this->Kernel == KERNEL_SPH &&
      hasMass != IsChosen(this->GetSelectedArray(DENSITY_ARRAY, ""))) {
    throw octant::Error(
        "A particle's volume takes both MassArray and DensityArray. Choose both, "
        "or neither for a normalized mean.");
  }
  return this->Kernel == KERNEL_SPH && hasMass;
}

void vtkOctantInterpolate::Validate() {
  RequireRange("Kernel", this->Kernel, KERNEL_SHEPARD, KERNEL_SPH);
  RequireRange("Count", this->Count, 1, NeighborSearch::maxCount);
  vtkOctant::RequireLength("Radius", this->Radius, "to take the Count nearest");
  if (this->Kernel == KERNEL_SHEPARD) {
    vtkOctant::RequirePositive("Power", this->Power);
  }
  if (this->Kernel == KERNEL_GAUSSIAN) {
    vtkOctant::RequirePositive("Sharpness", this->Sharpness);
  }
  if (this->UsesVolumes()) {
    RequireRange("Dimensions", this->Dimensions, 2, 3);
  }
}

Workload vtkOctantInterpolate::Estimate(const Inputs& inputs) {
  const Blocks& source = inputs.Reference;
  double queriesPerPoint = vtkOctant::NearestSearchCost(1);
  if (this->Kernel != KERNEL_NEAREST) {
    queriesPerPoint = SearchCost(source, this->Count, this->Radius);
  }
  return PointWorkload(source, vtkOctant::QueriesOf(inputs.Input.Points.Total(), queriesPerPoint));
}

void vtkOctantInterpolate::Execute(Job& job) {
  vtkOctant::SearchedPoints source(job, "Source");
  const octant::PointTree& tree =
      source.Cover(this->Radius > 0 ? vtkOctant::Reach::Within(this->Radius)
                                    : vtkOctant::Reach::Nearest(this->Count));
  job.Progress(Built);

  Results results(job, this->Kernel != KERNEL_NEAREST);
  Weighting weighting{this->Kernel == KERNEL_SPH        ? Weighting::Kind::Spline
                      : this->Kernel == KERNEL_GAUSSIAN ? Weighting::Kind::Gaussian
                                                        : Weighting::Kind::Shepard,
                      this->Power, this->Sharpness, this->Dimensions, !this->UsesVolumes()};
  if (!weighting.isNormalized) {
    WeighByVolume({job.Reference, this->GetSelectedArray(MASS_ARRAY, ""), "MassArray"},
                  {job.Reference, this->GetSelectedArray(DENSITY_ARRAY, ""), "DensityArray"},
                  results.Channels);
  }

  const octant::PointSource queries = JoinPoints(job.Input.Parts, vtkOctant::GhostPoints::Keep);
  const octant::Progress progress = octant::portion(job.Progress, Built, 1);
  if (results.Channels.empty()) {
    octant::NearestPointResults<octant::Sink> nearest;
    nearest.id = results.NearestIds;
    nearestPoints(tree, this->Radius > 0 ? this->Radius : octant::infinity, queries, nearest,
                  progress);
  } else {
    NeighborSearch search;
    search.kind = this->Radius > 0 ? NeighborSearch::Kind::Radius : NeighborSearch::Kind::Nearest;
    search.count = this->Count;
    search.radius = this->Radius;
    search.pointRoundoff = std::max(CoarsestRoundoff(job.Input), CoarsestRoundoff(job.Reference));
    interpolate(tree, search, weighting, queries, results.Channels, results.NearestIds, progress);
  }

  if (CountRealPoints(job.Input, results.Flags, std::logical_not<>()) > 0) {
    job.Skip(job.Group.Sum(CountUnusable(job.Input)), "point", "Input");
  }
}
