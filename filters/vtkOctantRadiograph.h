/**
 * @class   vtkOctantRadiograph
 * @brief   the image that a beam through the bodies of a mesh casts on a detector
 *
 * The output is a vtkImageData at the detector's pose, with a point at the centre of each pixel.
 * Each pixel has one ray, which ends there; vtkOctantPathLength says what is measured along it.
 *
 * Point arrays: PathLength, and with a table of attenuation Transmission, which is then the active
 * scalars. On request PathLength_<material> and Transmission_<band>.
 *
 * Field data: the DetectorCenter, DetectorNormal, DetectorUp, DetectorSize and SourcePosition that
 * were used, and BodyIds, BodyNames, MaterialIds and MaterialNames. With a table also
 * AbsorbedEnergy: by row of BodyIds, the share that the body takes out of the beam that is aimed
 * at the detector.
 */
#ifndef vtkOctantRadiograph_h
#define vtkOctantRadiograph_h

#include "beams/Spectrum.h"
#include "vtkOctantBodyFilter.h"

namespace vtkOctant {
class Stage;
} // namespace vtkOctant

class VTKOCTANTFILTERS_EXPORT vtkOctantRadiograph : public vtkOctantBodyFilter {
public:
  static vtkOctantRadiograph* New();
  vtkTypeMacro(vtkOctantRadiograph, vtkOctantBodyFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Beams { BEAM_PARALLEL, BEAM_CONE };

  ///@{
  /**
   * Parallel rays, the default, come from infinitely far. A cone's start at one point.
   */
  vtkSetMacro(Beam, int);
  vtkGetMacro(Beam, int);
  ///@}

  enum Placements { PLACEMENT_AUTOMATIC, PLACEMENT_MANUAL };

  ///@{
  /**
   * Automatic, the default, aims the beam at the centre of the mesh's bounds, and puts the detector
   * square to it and just beyond them. Manual takes DetectorCenter, DetectorNormal and
   * SourcePosition, unless they were never set.
   */
  vtkSetMacro(Placement, int);
  vtkGetMacro(Placement, int);
  ///@}

  ///@{
  /**
   * The way that the beam travels, by default +z. A cone that is placed manually has no use for it.
   */
  vtkSetVector3Macro(Direction, double);
  vtkGetVector3Macro(Direction, double);
  ///@}

  ///@{
  /**
   * From the source of an automatic cone to the centre of the mesh's bounds. The default, 0, takes
   * twice their diagonal.
   */
  vtkSetMacro(SourceDistance, double);
  vtkGetMacro(SourceDistance, double);
  ///@}

  ///@{
  /**
   * The manual pose. The points default to the origin, and the normal to +z.
   */
  vtkSetVector3Macro(SourcePosition, double);
  vtkGetVector3Macro(SourcePosition, double);
  vtkSetVector3Macro(DetectorCenter, double);
  vtkGetVector3Macro(DetectorCenter, double);
  vtkSetVector3Macro(DetectorNormal, double);
  vtkGetVector3Macro(DetectorNormal, double);
  ///@}

  ///@{
  /**
   * The image's second axis points as nearly this way as it can, and its first along up x normal.
   * The default, zero, takes +z, or +y for a detector that mostly faces along z.
   */
  vtkSetVector3Macro(DetectorUp, double);
  vtkGetVector3Macro(DetectorUp, double);
  ///@}

  ///@{
  /**
   * The detector's width and height. A 0 keeps pixels square, and two, the default, frame the mesh.
   */
  vtkSetVector2Macro(DetectorSize, double);
  vtkGetVector2Macro(DetectorSize, double);
  ///@}

  ///@{
  /**
   * The numbers of columns and rows, by default 512 each.
   */
  vtkSetVector2Macro(Pixels, int);
  vtkGetVector2Macro(Pixels, int);
  ///@}

  /**
   * The weights of the bands and the table of attenuation, as vtkOctant::Spectrum describes them.
   */
  vtkOctantSetSpectrumMacro(Spectrum);

  ///@{
  /**
   * Whether to add PathLength_<material>, and Transmission_<band>. Both are off by default.
   */
  vtkSetMacro(WriteMaterialLengths, bool);
  vtkGetMacro(WriteMaterialLengths, bool);
  vtkSetMacro(WriteBandTransmissions, bool);
  vtkGetMacro(WriteBandTransmissions, bool);
  ///@}

protected:
  vtkOctantRadiograph() = default;
  ~vtkOctantRadiograph() override = default;

  int FillOutputPortInformation(int port, vtkInformation* info) override;
  void Validate() override;
  std::array<int, 3> PlanImage() override;
  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;

private:
  vtkOctant::Stage SetStage(const vtkOctant::Model& model) const;
  bool HasPose() const;
  bool IsPlacedManually() const;

  int Beam = BEAM_PARALLEL;
  int Placement = PLACEMENT_AUTOMATIC;
  double Direction[3] = {0, 0, 1};
  double SourceDistance = 0;
  double SourcePosition[3] = {0, 0, 0};
  double DetectorCenter[3] = {0, 0, 0};
  double DetectorNormal[3] = {0, 0, 1};
  double DetectorUp[3] = {0, 0, 0};
  double DetectorSize[2] = {0, 0};
  int Pixels[2] = {512, 512};
  vtkOctant::Spectrum Spectrum;
  bool WriteMaterialLengths = false;
  bool WriteBandTransmissions = false;
};

#endif
