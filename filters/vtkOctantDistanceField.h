/**
 * @class   vtkOctantDistanceField
 * @brief   the signed distance to a mesh, and its bodies, on a regular grid
 *
 * The input is the mesh, and the output a vtkImageData over its padded bounds or over
 * SamplingBounds. The grid's points are generated on the device.
 *
 * Point arrays: Distance (the active scalars), as vtkOctantSurfaceDistance gives it; Body and
 * Material, as vtkOctantClassifyPoints gives them.
 *
 * Field data: BodyIds, BodyNames, MaterialIds and MaterialNames.
 */
#ifndef vtkOctantDistanceField_h
#define vtkOctantDistanceField_h

#include "vtkOctantDistanceFilter.h"

namespace octant {
struct Box;
struct Grid;
} // namespace octant

class VTKOCTANTFILTERS_EXPORT vtkOctantDistanceField : public vtkOctantDistanceFilter {
public:
  static vtkOctantDistanceField* New();
  vtkTypeMacro(vtkOctantDistanceField, vtkOctantDistanceFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * The points along each axis, by default 100. They span the box, or for 1 lie in its middle.
   */
  vtkSetVector3Macro(Dimensions, int);
  vtkGetVector3Macro(Dimensions, int);
  ///@}

  ///@{
  /**
   * The distance between points along every axis. Unless it is 0, the default, the grid has as
   * many points as cover the box, and Dimensions is not used.
   */
  vtkSetMacro(Spacing, double);
  vtkGetMacro(Spacing, double);
  ///@}

  ///@{
  /**
   * Whether the box is that of the mesh's triangles, widened on each side by Padding times its
   * diagonal. This is on by default, with a padding of 0.05. Otherwise it is SamplingBounds,
   * whose default, all 0, stands for the mesh's box without padding.
   */
  vtkSetMacro(UseInputBounds, bool);
  vtkGetMacro(UseInputBounds, bool);
  vtkSetMacro(Padding, double);
  vtkGetMacro(Padding, double);
  vtkSetVector6Macro(SamplingBounds, double);
  vtkGetVector6Macro(SamplingBounds, double);
  ///@}

  ///@{
  /**
   * Points farther from the mesh than NarrowBand get NaN for Distance, or with ClampToBand that
   * length with their sign. The defaults are 0, which sets no limit, and off.
   */
  vtkSetMacro(NarrowBand, double);
  vtkGetMacro(NarrowBand, double);
  vtkSetMacro(ClampToBand, bool);
  vtkGetMacro(ClampToBand, bool);
  ///@}

  ///@{
  /**
   * Whether to add Body and Material. It is on by default.
   */
  vtkSetMacro(WriteBodies, bool);
  vtkGetMacro(WriteBodies, bool);
  ///@}

protected:
  vtkOctantDistanceField() = default;
  ~vtkOctantDistanceField() override = default;

  int FillOutputPortInformation(int port, vtkInformation* info) override;
  void Validate() override;
  std::array<int, 3> PlanImage() override;
  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;

private:
  bool HasSamplingBounds() const;
  octant::Box GetSampledBox(const octant::Box& mesh) const;
  octant::Grid PlaceGrid(vtkOctant::Job& job, const octant::Box& mesh);
  void RequireMemoryFor(double points) const;

  int Dimensions[3] = {100, 100, 100};
  double Spacing = 0;
  bool UseInputBounds = true;
  double Padding = 0.05;
  double SamplingBounds[6] = {0, 0, 0, 0, 0, 0};
  double NarrowBand = 0;
  bool ClampToBand = false;
  bool WriteBodies = true;
};

#endif
