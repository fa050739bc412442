#include "beams/Stage.h"

#include "execution/error.h"
#include "output/Arrays.h"

namespace vtkOctant {
namespace {

using octant::Box;
using octant::Vec3d;

// In diagonals of the mesh.
constexpr double GapToDetector = 0.05;
constexpr double DefaultSourceDistance = 2;
/// The detector's side over the shadow's.
constexpr double FrameWithMargin = 1.1;
/// Directions with a smaller sine between them, or cosine, count as parallel, or square.
constexpr double SmallestAngle = 1e-9;

void AddVector(vtkFieldData* fields, const char* name, Vec3d vector) {
  AddField(fields, name, {vector.x, vector.y, vector.z});
}

/// ParaView's probes round their points to float, and so miss an image that is flat along an axis
/// unless float can hold its position there. Moves it by at most `leeway`.
Vec3d WithinReachOfProbes(Vec3d center, Vec3d normal, double leeway) {
  const auto settle = [leeway](double coordinate, double share) {
    const bool canRound =
        std::fabs(share) == 1 && std::fabs(coordinate) <= std::numeric_limits<float>::max();
    const double rounded = canRound ? static_cast<float>(coordinate) : coordinate;
    return std::fabs(rounded - coordinate) <= leeway ? rounded : coordinate;
  };
  return {settle(center.x, normal.x), settle(center.y, normal.y), settle(center.z, normal.z)};
}

} // namespace

Vec3d UnitVector(const std::string& property, Vec3d direction) {
  const double largest = largestMagnitude(direction);
  if (!std::isfinite(sumOfMagnitudes(direction)) || largest == 0) {
    throw octant::Error(property + " is zero or not finite. Give a direction, such as 0, 0, 1.");
  }
  return normalized(Vec3d{direction.x / largest, direction.y / largest, direction.z / largest});
}

Stage Stage::Around(const Box& bounds, bool isCone, Vec3d direction, double sourceDistance) {
  const double diagonal = length(bounds.size());
  const double halfDepth = dot(bounds.size(), magnitudes(direction)) / 2;
  const double before = sourceDistance > 0 ? sourceDistance : DefaultSourceDistance * diagonal;
  const double gap = GapToDetector * diagonal;
  return {{isCone, bounds.center() - direction * before, direction},
          WithinReachOfProbes(bounds.center() + direction * (halfDepth + gap), direction, gap / 2),
          direction};
}

Stage::Stage(const octant::Beam& beam, Vec3d center, Vec3d normal)
    : Beam(beam), Center(center), Normal(normal) {
  const Vec3d axis = beam.isCone ? center - beam.source : beam.direction;
  if (std::fabs(dot(axis, normal)) <= SmallestAngle * length(axis)) {
    throw octant::Error(beam.isCone
                            ? "SourcePosition is in the plane of the detector. Move one of them."
                            : "Direction runs along the detector. Turn it, or DetectorNormal.");
  }
}

void Stage::Turn(Vec3d up) {
  if (up == Vec3d{}) {
    const bool facesZ = std::fabs(this->Normal.z) == largestMagnitude(this->Normal);
    up = facesZ ? Vec3d{0, 1, 0} : Vec3d{0, 0, 1};
  }
  const Vec3d across = cross(UnitVector("DetectorUp", up), this->Normal);
  if (length(across) <= SmallestAngle) {
    throw octant::Error(
        "DetectorUp is along the detector's normal. Turn it, or set it to 0, 0, 0.");
  }
  this->Up = normalized(cross(this->Normal, across));
  this->Across = cross(this->Up, this->Normal);
}

std::array<double, 2> Stage::ReachOfShadow(const Box& bounds) const {
  const Vec3d source = this->Beam.source - this->Center;
  std::array<double, 2> reach{};
  for (int index = 0; index < 8; ++index) {
    const Vec3d corner =
        Vec3d{(index & 1 ? bounds.high : bounds.low).x, (index & 2 ? bounds.high : bounds.low).y,
              (index & 4 ? bounds.high : bounds.low).z} -
        this->Center;
    const Vec3d ray = this->Beam.isCone ? corner - source : this->Beam.direction;
    const double approach = dot(ray, this->Normal);
    if (this->Beam.isCone && approach / dot(source, this->Normal) >= 0) {
      throw octant::Error(
          "The mesh reaches behind the source, so no detector can frame it. Move the source "
          "away, or set DetectorSize.");
    }
    const Vec3d shadow = corner - ray * (dot(corner, this->Normal) / approach);
    reach[0] = std::max(reach[0], std::fabs(dot(shadow, this->Across)));
    reach[1] = std::max(reach[1], std::fabs(dot(shadow, this->Up)));
  }
  return reach;
}

void Stage::Frame(const Box& bounds, std::array<double, 2> size, std::array<int, 2> pixels) {
  this->Pixels = pixels;
  double square = std::max(size[0] / pixels[0], size[1] / pixels[1]);
  if (square == 0) {
    const std::array<double, 2> reach = this->ReachOfShadow(bounds);
    square = 2 * FrameWithMargin * std::max(reach[0] / pixels[0], reach[1] / pixels[1]);
  }
  for (std::size_t side = 0; side < 2; ++side) {
    this->Pitch[side] = size[side] > 0 ? size[side] / pixels[side] : square;
  }
}

octant::Detector Stage::GetDetector() const {
  const Vec3d columnStep = this->Across * this->Pitch[0];
  const Vec3d rowStep = this->Up * this->Pitch[1];
  const Vec3d diagonal = columnStep * (this->Pixels[0] - 1.0) + rowStep * (this->Pixels[1] - 1.0);
  return {this->Center - diagonal * 0.5, columnStep, rowStep,
          static_cast<octant::Index>(this->Pixels[0]), static_cast<octant::Index>(this->Pixels[1])};
}

void Stage::Place(vtkImageData* image) const {
  const Vec3d origin = this->GetDetector().firstPixel;
  image->SetOrigin(origin.x, origin.y, origin.z);
  image->SetSpacing(this->Pitch[0], this->Pitch[1], this->Pitch[0]);
  image->SetDirectionMatrix(this->Across.x, this->Up.x, this->Normal.x, //
                            this->Across.y, this->Up.y, this->Normal.y, //
                            this->Across.z, this->Up.z, this->Normal.z);
}

void Stage::AddFields(vtkFieldData* fields) const {
  AddVector(fields, "DetectorCenter", this->Center);
  AddVector(fields, "DetectorNormal", this->Normal);
  AddVector(fields, "DetectorUp", this->Up);
  AddField(fields, "DetectorSize",
           {this->Pitch[0] * this->Pixels[0], this->Pitch[1] * this->Pixels[1]});
  if (this->Beam.isCone) {
    AddVector(fields, "SourcePosition", this->Beam.source);
  }
}

} // namespace vtkOctant
