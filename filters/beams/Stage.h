// Where the source and the detector of a radiograph stand.
#pragma once

#include <vtkImageData.h>

#include <array>

#include "geometry/box.h"
#include "rays/radiograph.h"

namespace vtkOctant {

/// `direction` at unit length. Throws, naming the property, if it is zero or not finite.
octant::Vec3d UnitVector(const std::string& property, octant::Vec3d direction);

/// Each step needs those above it.
class Stage {
public:
  /// A detector just beyond the box, square to a beam through the box's centre. A cone starts so
  /// far before that centre; 0 chooses the distance.
  static Stage Around(const octant::Box& bounds, bool isCone, octant::Vec3d direction,
                      double sourceDistance);

  /// Throws if the beam runs along the detector. The directions are of unit length.
  Stage(const octant::Beam& beam, octant::Vec3d center, octant::Vec3d normal);

  /// Turns the detector so that its columns rise toward `up`; zero takes z, or else y.
  void Turn(octant::Vec3d up);

  /// A side of 0 is chosen so that pixels are square, and if both are, so that the shadow of the
  /// box fits.
  void Frame(const octant::Box& bounds, std::array<double, 2> size, std::array<int, 2> pixels);

  const octant::Beam& GetBeam() const { return this->Beam; }
  octant::Detector GetDetector() const;

  /// Puts the image's points at the centres of the pixels.
  void Place(vtkImageData* image) const;

  /// DetectorCenter, DetectorNormal, DetectorUp, DetectorSize, and for a cone SourcePosition.
  void AddFields(vtkFieldData* fields) const;

private:
  /// How far the shadow of the box reaches from the centre, across and up.
  std::array<double, 2> ReachOfShadow(const octant::Box& bounds) const;

  octant::Beam Beam;
  octant::Vec3d Center;
  /// A right-handed frame.
  octant::Vec3d Across{}, Up{}, Normal;
  std::array<double, 2> Pitch{};
  std::array<int, 2> Pixels{};
};

} // namespace vtkOctant
