/**
 * @class   vtkOctantInterpolate
 * @brief   carries the point arrays of a scattered Source over to the points of the Input
 *
 * Each point of the Input gets a weighted mean over the Count nearest points of the Source, or over
 * all within Radius. Integer, label and text arrays take the nearest point's value, and keep their
 * type. The points of all the Source's blocks are one set, without their ghosts.
 *
 * Point arrays: those of the Source, and Valid, which is 0 where no point is in range. The arrays
 * are then NaN, -1 or empty. An array of the Input with the name of a result gets the suffix
 * _Input.
 *
 * For the SPH kernel, input arrays 0 and 1 name the Source's masses and densities. With both, the
 * result is the sum of m / rho * f * W; without, that of f * W over that of W.
 */
#ifndef vtkOctantInterpolate_h
#define vtkOctantInterpolate_h

#include "vtkOctantFilter.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantInterpolate : public vtkOctantFilter {
public:
  static vtkOctantInterpolate* New();
  vtkTypeMacro(vtkOctantInterpolate, vtkOctantFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  void SetSourceConnection(vtkAlgorithmOutput* source) { this->SetInputConnection(1, source); }

  enum Kernels { KERNEL_SHEPARD, KERNEL_NEAREST, KERNEL_GAUSSIAN, KERNEL_SPH };
  enum Selectors { MASS_ARRAY, DENSITY_ARRAY };

  ///@{
  /**
   * The weight at a distance d, where R is Radius or the distance to the last of the nearest:
   * d^-Power (the default), only the nearest point, exp(-(Sharpness d / R)^2), or the quintic
   * spline of smoothing length R / 3.
   */
  vtkSetMacro(Kernel, int);
  vtkGetMacro(Kernel, int);
  ///@}

  ///@{
  /**
   * The number of neighbours if Radius is 0: 1 to 1024, by default 16.
   */
  vtkSetMacro(Count, int);
  vtkGetMacro(Count, int);
  ///@}

  ///@{
  /**
   * Inclusive, and widened by the rounding of the coordinates, by at most 0.1%. The default, 0,
   * takes the Count nearest, however far they are.
   */
  vtkSetMacro(Radius, double);
  vtkGetMacro(Radius, double);
  ///@}

  ///@{
  /**
   * Of the Shepard and the Gaussian kernel. Both are positive, and 2 by default.
   */
  vtkSetMacro(Power, double);
  vtkGetMacro(Power, double);
  vtkSetMacro(Sharpness, double);
  vtkGetMacro(Sharpness, double);
  ///@}

  ///@{
  /**
   * Those of the simulation that gave the masses and densities: 2, or by default 3.
   */
  vtkSetMacro(Dimensions, int);
  vtkGetMacro(Dimensions, int);
  ///@}

protected:
  vtkOctantInterpolate();
  ~vtkOctantInterpolate() override = default;

  void Validate() override;
  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;

private:
  bool UsesVolumes();

  int Kernel = KERNEL_SHEPARD;
  int Count = 16;
  double Radius = 0;
  double Power = 2;
  double Sharpness = 2;
  int Dimensions = 3;
};

#endif
