#include "vtkOctantDistanceField.h"

#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkObjectFactory.h>

#include "input/Bounds.h"
#include "output/BodyArrays.h"
#include "reports/Lattice.h"
#include "support/Properties.h"
#include "trees/Model.h"

using octant::Box;
using octant::Vec3d;
using vtkOctant::Inputs;
using vtkOctant::Job;
using vtkOctant::Model;
using vtkOctant::PrintVector;
using vtkOctant::RequireLength;
using vtkOctant::Workload;

namespace {

constexpr int MostPointsPerAxis = 1 << 20;
constexpr double LargestPadding = 1e3;

Box BoxOf(const double* bounds) {
  return {{bounds[0], bounds[2], bounds[4]}, {bounds[1], bounds[3], bounds[5]}};
}

double PointCount(const std::array<int, 3>& size) {
  return static_cast<double>(size[0]) * size[1] * size[2];
}

Box BoundsOnAllRanks(const vtkOctant::Blocks& mesh) {
  Box bounds{};
  mesh.Holders.Together([&] {
    bounds = mesh.Holders.Reduce(BoundsOf(vtkOctant::Triangulation(mesh)), octant::BoxUnion::merge);
  });
  return bounds;
}

} // namespace

vtkStandardNewMacro(vtkOctantDistanceField);

void vtkOctantDistanceField::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  PrintVector(os, indent, "Dimensions", this->Dimensions);
  os << indent << "Spacing: " << this->Spacing << "\n";
  os << indent << "UseInputBounds: " << this->UseInputBounds << "\n";
  os << indent << "Padding: " << this->Padding << "\n";
  PrintVector(os, indent, "SamplingBounds", this->SamplingBounds);
  os << indent << "NarrowBand: " << this->NarrowBand << "\n";
  os << indent << "ClampToBand: " << this->ClampToBand << "\n";
  os << indent << "WriteBodies: " << this->WriteBodies << "\n";
}

int vtkOctantDistanceField::FillOutputPortInformation(int /*port*/, vtkInformation* info) {
  info->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkImageData");
  return 1;
}

void vtkOctantDistanceField::Validate() {
  this->Superclass::Validate();
  RequireLength("Spacing", this->Spacing, "to use Dimensions");
  RequireLength("NarrowBand", this->NarrowBand, "for no limit");
  if (this->Spacing == 0) {
    for (const int count : this->Dimensions) {
      vtkOctant::RequireRange("One of the Dimensions", count, 1, MostPointsPerAxis);
    }
  }
  const bool paddingFits = this->Padding >= 0 && this->Padding <= LargestPadding;
  if (this->UseInputBounds && !paddingFits) {
    throw octant::Error("Padding is a share of the mesh's diagonal, and must be from 0 to 1000.");
  }
  if (!this->UseInputBounds && !isProper(BoxOf(this->SamplingBounds))) {
    throw octant::Error(
        "SamplingBounds must be xmin, xmax, ymin, ymax, zmin, zmax, all finite and "
        "with no minimum above its maximum.");
  }
}

bool vtkOctantDistanceField::HasSamplingBounds() const {
  return std::any_of(std::begin(this->SamplingBounds), std::end(this->SamplingBounds),
                     [](double bound) { return bound != 0; });
}

Box vtkOctantDistanceField::GetSampledBox(const Box& mesh) const {
  if (this->UseInputBounds) {
    return mesh.widened(this->Padding * length(mesh.size()));
  }
  return this->HasSamplingBounds() ? BoxOf(this->SamplingBounds) : mesh;
}

void vtkOctantDistanceField::RequireMemoryFor(double points) const {
  const std::size_t pointBytes = sizeof(double) + (this->WriteBodies ? 2 * sizeof(int) : 0);
  vtkOctant::RequireMemory(points * static_cast<double>(pointBytes),
                           this->Spacing > 0 ? "Raise Spacing." : "Lower Dimensions.");
}

std::array<int, 3> vtkOctantDistanceField::PlanImage() {
  if (this->Spacing == 0) {
    return {this->Dimensions[0], this->Dimensions[1], this->Dimensions[2]};
  }
  const bool followsMesh = this->UseInputBounds || !this->HasSamplingBounds();
  const Box mesh = followsMesh ? BoundsOnAllRanks(this->PreviewInput()) : Box::at({});
  if (!isProper(mesh)) {
    // Execute says what is wrong with the mesh.
    return {1, 1, 1};
  }
  const Vec3d size = vtkOctant::PointsToCover(this->GetSampledBox(mesh), this->Spacing);
  if (largestMagnitude(size) > MostPointsPerAxis) {
    this->RequireMemoryFor(size.x * size.y * size.z);
    throw octant::Error("This Spacing needs more than " + std::to_string(MostPointsPerAxis) +
                        " points along one axis. Raise it.");
  }
  return {static_cast<int>(size.x), static_cast<int>(size.y), static_cast<int>(size.z)};
}

octant::Grid vtkOctantDistanceField::PlaceGrid(Job& job, const Box& mesh) {
  const auto size =
      octant::convert<octant::Index>(vtkOctant::ToVector(this->GetPlannedImage().data()));
  const Box box = this->GetSampledBox(mesh);
  if (this->Spacing == 0) {
    return vtkOctant::SpanningGrid(box, size);
  }
  octant::Grid grid = vtkOctant::CenteredGrid(box, size, this->Spacing);
  if (!this->UseInputBounds) {
    grid.origin = box.low;
    return grid;
  }
  const Vec3d available = octant::convert<double>(size);
  if (!(greaterEach(vtkOctant::PointsToCover(mesh, this->Spacing), available) == available)) {
    job.Warnings.emplace_back(
        "The Input has outgrown the grid, whose size is the same at all time steps. Use "
        "Dimensions, more Padding, or SamplingBounds.");
  }
  return grid;
}

Workload vtkOctantDistanceField::Estimate(const Inputs& inputs) {
  return this->EstimateQueries(inputs, PointCount(this->GetPlannedImage()) / inputs.Group.Count(),
                               Materials::Use);
}

void vtkOctantDistanceField::Execute(Job& job) {
  auto* image = vtkImageData::SafeDownCast(job.Outputs[0]);
  const int* size = image->GetDimensions();
  this->RequireMemoryFor(PointCount({size[0], size[1], size[2]}));
  // Materials put walls into a volume, so they count whether or not they are written.
  const Model model = this->FetchModel(job, Materials::Use);
  if (this->UseInputBounds && this->HasSamplingBounds()) {
    job.Warnings.emplace_back("SamplingBounds have no effect unless UseInputBounds is off.");
  }
  octant::Grid grid = this->PlaceGrid(job, model.GetIndex()->Bounds);
  image->SetOrigin(grid.origin.x, grid.origin.y, grid.origin.z);
  image->SetSpacing(grid.spacing.x, grid.spacing.y, grid.spacing.z);
  const int* extent = image->GetExtent();
  grid.first = octant::convert<octant::Index>(octant::Vec3<int>{extent[0], extent[2], extent[4]});
  grid.size = octant::convert<octant::Index>(vtkOctant::ToVector(size));

  vtkOctant::PointArrays arrays(image);
  octant::FieldResults results;
  results.distance = SinkInto(arrays.Add<double>("Distance"));
  if (this->WriteBodies) {
    results.body = AddBodyArrays(model.ListBodies(), model.ListMaterials(), arrays, job.Fields);
  }
  arrays.Show("Distance");

  octant::DistanceQuery query{this->GetKernelSign(), &model.GetSolids()};
  if (this->NarrowBand > 0) {
    query.maxDistance = this->NarrowBand;
  }
  distanceField(model.GetTree(), query, grid, this->ClampToBand, results,
                octant::portion(job.Progress, PreparedProgress, 1));
}
