#include "vtkOctantContacts.h"

#include <vtkMath.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtksys/SystemTools.hxx>

#include <sstream>

#include "input/Points.h"
#include "output/Arrays.h"
#include "particles/Vocabulary.h"
#include "pipeline/SearchCost.h"
#include "points/spacing.h"
#include "reports/Network.h"
#include "support/Properties.h"
#include "support/Text.h"
#include "tables/Header.h"
#include "trees/SearchedPoints.h"

using vtkOctant::AddField;
using vtkOctant::Blocks;
using vtkOctant::IsChosen;
using vtkOctant::Job;
using vtkOctant::PointArrays;
using vtkOctant::RequireLength;

namespace {

constexpr const char* DefaultRadiusArray = "Radius";

/// That of a jammed packing of smooth spheres, and of a cubic lattice.
constexpr int TypicalCoordination = 6;

/// The share of the progress bar that building the tree gets.
constexpr double Built = 0.25;

/// The name of a point array that differs from `name` at most in case, or else an empty one.
std::string FindInAnyCase(const Blocks& input, const char* name) {
  std::string found;
  for (const vtkOctant::Block& block : input.Parts) {
    vtkPointData* arrays = block.Data->GetPointData();
    if (arrays->HasArray(name) != 0) {
      return name;
    }
    for (int index = 0; found.empty() && index < arrays->GetNumberOfArrays(); ++index) {
      const char* other = arrays->GetArrayName(index);
      if (other != nullptr && vtksys::SystemTools::Strucmp(other, name) == 0) {
        found = other;
      }
    }
  }
  return found;
}

/// What to do for real radii, given the first array whose name suggests a size.
std::string AdviseOnRadii(const Blocks& input) {
  for (const vtkOctant::Block& block : input.Parts) {
    vtkPointData* arrays = block.Data->GetPointData();
    for (int index = 0; index < arrays->GetNumberOfArrays(); ++index) {
      const char* label = arrays->GetArrayName(index);
      const std::string name = vtkOctant::NameIn(label != nullptr ? label : "");
      if (vtkOctant::IsAmong(name, vtkOctant::RadiusNames())) {
        return std::string("If '") + label + "' holds the radii, choose it as RadiusArray.";
      }
      if (vtkOctant::IsAmong(name, vtkOctant::DiameterNames())) {
        return std::string("If '") + label +
               "' holds diameters, halve it with Calculator into an array named Radius.";
      }
    }
  }
  return "Set Radius or RadiusArray for the real contacts.";
}

std::string DescribeChosenRadius(const Blocks& input, double radius) {
  std::ostringstream text;
  text << "No radii are given, so all spheres get the radius " << radius
       << ", at which a typical one has about " << TypicalCoordination << " contacts. "
       << AdviseOnRadii(input);
  return text.str();
}

octant::ContactResults<octant::Sink> AddResults(PointArrays& arrays) {
  octant::ContactResults<octant::Sink> results;
  results.coordination = SinkInto(arrays.Add<int>("Coordination"));
  results.candidateCount = SinkInto(arrays.Add<int>("CandidateCount"));
  results.maxOverlap = SinkInto(arrays.Add<double>("MaxOverlap"));
  arrays.Show("Coordination");
  return results;
}

/// Of two spheres within the gap, the larger has the other within twice its radius and the gap.
vtkOctant::Reach ReachOf(const octant::ContactSearch& search, const octant::Source<double>& radii) {
  const auto reachOf = [gap = search.gap, period = search.period](double radius) {
    const double reach = std::isfinite(radius) ? 2 * radius + gap : 0;
    // With all spheres in sight, the search can tell whether the box is too small for them.
    return reach > octant::Metric(period).clearance({0, 0, 0}) ? octant::infinity : reach;
  };
  auto reach = vtkOctant::Reach::Within(reachOf(search.radius));
  reach.Period = search.period;
  reach.IsMutual = true;
  reach.Radii = {radii.size, [=](std::size_t first, std::size_t count, double* chunk) {
                   radii.read(first, count, chunk);
                   std::transform(chunk, chunk + count, chunk, reachOf);
                 }};
  return reach;
}

/// Whether this rank's summary takes each point in. Empty if it takes all.
octant::Source<bool> SummarizedPoints(const Blocks& input) {
  const auto read = [&input](std::size_t first, std::size_t count, bool* chunk) {
    input.Points.Split(first, count, [&](const vtkOctant::Ranges::Piece& piece) {
      std::fill_n(chunk + piece.InRun, piece.Count, input.Summarizes(piece.Part));
    });
  };
  return {input.Holders.IsAlone() ? 0 : input.Points.Total(), read};
}

void AddSummary(vtkFieldData* fields, const octant::ContactSummary& summary) {
  AddField(fields, "ContactCount", {static_cast<vtkIdType>(summary.contactCount())});
  AddField(fields, "MeanCoordination",
           {static_cast<double>(summary.endCount) / static_cast<double>(summary.sphereCount)});
  const auto [xx, yy, zz] = summary.fabricDiagonal();
  const auto [yz, zx, xy] = summary.fabricMixed();
  AddField(fields, "FabricTensor", {xx, xy, zx, xy, yy, yz, zx, yz, zz});
}

} // namespace

vtkStandardNewMacro(vtkOctantContacts);

vtkOctantContacts::vtkOctantContacts() { this->vtkAlgorithm::SetNumberOfOutputPorts(2); }

void vtkOctantContacts::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Radius: " << this->Radius << "\n";
  os << indent << "Gap: " << this->Gap << "\n";
  os << indent << "WriteNetwork: " << this->WriteNetwork << "\n";
}

std::string vtkOctantContacts::FindRadiusArray(const Blocks& input) {
  const std::string name = this->GetSelectedArray(0, DefaultRadiusArray);
  if (this->Radius > 0 || !IsChosen(name)) {
    return "";
  }
  return name == DefaultRadiusArray ? FindInAnyCase(input, DefaultRadiusArray) : name;
}

void vtkOctantContacts::Validate() {
  RequireLength("Radius", this->Radius, "to take the radii from the data");
  RequireLength("Gap", this->Gap, "to count only contacts");
}

vtkOctant::Workload vtkOctantContacts::Estimate(const vtkOctant::Inputs& inputs) {
  // Spheres reach twice their radius, which holds eight times the points.
  const double candidates =
      8 * EstimateNeighborCount(inputs.Input, this->FindRadiusArray(inputs.Input),
                                this->Radius + this->Gap / 2);
  const std::size_t points = inputs.Input.Points.Total();
  const std::size_t searches = this->WriteNetwork ? 3 : 1;
  return PointWorkload(inputs.Input, vtkOctant::QueriesOf(points * searches,
                                                          vtkOctant::RadiusSearchCost(candidates)));
}

void vtkOctantContacts::Execute(Job& job) {
  constexpr std::size_t pointBytes = 2 * sizeof(int) + sizeof(double);
  vtkOctant::RequireMemory(job, pointBytes, pointBytes);

  octant::ContactSearch search;
  search.gap = this->Gap;
  search.pointRoundoff = CoarsestRoundoff(job.Input);
  search.period = this->ChoosePeriod(job);

  vtkOctant::SearchedPoints points(job);
  const std::size_t pointCount = points.GetAll().size();
  job.Progress(Built);

  const std::string name = this->FindRadiusArray(job.Input);
  const auto readRadii = [&]() -> octant::Source<double> {
    if (!IsChosen(name)) {
      return {};
    }
    const vtkOctant::JoinedScalars array(job.Input, name, "RadiusArray");
    search.radiusRoundoff = array.Roundoff;
    return array.Values;
  };
  if (IsChosen(name)) {
    AddField(job.Fields, "RadiusArray", name.c_str());
  } else {
    search.radius = this->Radius > 0
                        ? this->Radius
                        : typicalRadius(points.GetAll(), TypicalCoordination, search.period) / 2;
    AddField(job.Fields, "Radius", {search.radius});
    if (this->Radius == 0 && pointCount > 0) {
      job.Warnings.push_back(DescribeChosenRadius(job.Input, search.radius));
    }
  }
  const octant::PointTree& tree = points.Cover(ReachOf(search, readRadii()));
  const octant::Source<double> radii = readRadii();
  const octant::Resident residentRadii(job.Device, radii);
  const octant::Resident summarized(job.Device, SummarizedPoints(job.Input));
  search.radii = residentRadii.view();
  search.summarized = summarized.view();

  const double searched = this->WriteNetwork ? 0.5 : 1;
  PointArrays arrays(job.Outputs[0]);
  const octant::ContactSummary own = findContacts(tree, search, AddResults(arrays),
                                                  octant::portion(job.Progress, Built, searched));
  points.FillCopies(arrays);
  const octant::ContactSummary summary = job.Group.Reduce(own, std::plus<>());
  AddSummary(job.Fields, summary);
  // Whichever filter left these fields, they would now pass for the radii of the contacts.
  vtkOctant::DropEarlierResults(job.Outputs[0], "Coordination", {}, {"Radius", "RadiusArray"});
  if (this->WriteNetwork) {
    vtkOctant::WriteNetwork(Blocks(job.Outputs[0]), tree, search, own.contactCount(),
                            octant::portion(job.Progress, searched, 1),
                            vtkPolyData::SafeDownCast(job.Outputs[1]));
  }

  if (summary.sphereCount < pointCount) {
    job.Warnings.push_back("Skipped " +
                           vtkOctant::Counted(pointCount - summary.sphereCount, "point") +
                           " of the Input with a negative or non-finite radius.");
  }
  const std::string selected = this->GetSelectedArray(0, DefaultRadiusArray);
  if (this->Radius > 0 && IsChosen(selected) && selected != DefaultRadiusArray) {
    job.Warnings.push_back("Radius is set, so the RadiusArray '" + selected +
                           "' is not used. Set Radius to 0 to use it.");
  }
}

void vtkOctantContacts::ExecuteEmpty(Job& job) {
  const double none = vtkMath::Nan();
  this->ChoosePeriod(job);
  if (const std::string name = this->FindRadiusArray(job.Input); IsChosen(name)) {
    AddField(job.Fields, "RadiusArray", name.c_str());
  } else {
    AddField(job.Fields, "Radius", {this->Radius > 0 ? this->Radius : none});
  }
  PointArrays arrays(job.Outputs[0]);
  AddResults(arrays);
  AddSummary(job.Fields, {});
  if (this->WriteNetwork) {
    vtkOctant::WriteEmptyNetwork(Blocks(job.Outputs[0]), vtkPolyData::SafeDownCast(job.Outputs[1]));
  }
}
