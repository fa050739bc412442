/**
 * @class   vtkOctantPathLength
 * @brief   how far a ray from each point runs within the bodies of a mesh
 *
 * Where bodies overlap or nest, the smallest owns the space. Holes are capped, with one warning.
 *
 * Point arrays: PathLength (the active scalars), and PathLength_<material> for each material, by
 * its name or else its id. With a table of attenuation also Transmission, the mean over the bands,
 * by weight, of exp(-sum of coefficient * length), and on request Transmission_<band>. A ray that
 * crosses a material which the table lacks is an error.
 *
 * Output 1 has, on request, a line for each stretch of a ray within one body, by ray and then
 * along it. Its cell arrays are RayId, Body, Material and Length, and for a composite RayBlock.
 *
 * Field data: BodyIds, BodyNames, MaterialIds and MaterialNames.
 */
#ifndef vtkOctantPathLength_h
#define vtkOctantPathLength_h

#include "beams/Spectrum.h"
#include "vtkOctantRayFilter.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantPathLength : public vtkOctantRayFilter {
public:
  static vtkOctantPathLength* New();
  vtkTypeMacro(vtkOctantPathLength, vtkOctantRayFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  /**
   * The weights of the bands and the table of attenuation, as vtkOctant::Spectrum describes them.
   */
  vtkOctantSetSpectrumMacro(Spectrum);

  ///@{
  /**
   * Whether to add PathLength_<material>, to add Transmission_<band>, and to fill output 1. Only
   * the first is on by default.
   */
  vtkSetMacro(WriteMaterialLengths, bool);
  vtkGetMacro(WriteMaterialLengths, bool);
  vtkSetMacro(WriteBandTransmissions, bool);
  vtkGetMacro(WriteBandTransmissions, bool);
  vtkSetMacro(WriteSegments, bool);
  vtkGetMacro(WriteSegments, bool);
  ///@}

protected:
  vtkOctantPathLength();
  ~vtkOctantPathLength() override = default;

  void Validate() override;
  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;

private:
  vtkOctant::Spectrum Spectrum;
  bool WriteMaterialLengths = true;
  bool WriteBandTransmissions = false;
  bool WriteSegments = false;
};

#endif
