/**
 * @class   vtkOctantClash
 * @brief   which bodies touch, penetrate or contain each other
 *
 * Each body of input 0 is checked against each body of input 1. If both have the same points and
 * cells, and either has several bodies, they are one assembly, whose bodies are checked against
 * each other.
 *
 * Cell arrays: Clash (the active scalars: 0 clear, 1 touching, 2 penetrating, 3 contained) and
 * Clearance, the distance from the cell to the surface of another body. A cell without area gets
 * -1 and NaN.
 *
 * Field data: ClashState (the worst state, as text), MinimumClearance and Tolerance. ClashPairs,
 * PairInputBody, PairSurfaceBody, PairInputName, PairSurfaceName, PairClashState,
 * PairMinimumClearance and PairContained have a row for each pair that is not clear, and for each
 * body of input 0 with its nearest.
 *
 * Output 1 has the lines where penetrating bodies meet, with InputCell, SurfaceCell, InputBody,
 * SurfaceBody and Pair.
 *
 * Input array 2 names the cell array of body ids of input 0; the default is "Body".
 */
#ifndef vtkOctantClash_h
#define vtkOctantClash_h

#include "vtkOctantBodyFilter.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantClash : public vtkOctantBodyFilter {
public:
  static vtkOctantClash* New();
  vtkTypeMacro(vtkOctantClash, vtkOctantBodyFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * Gaps and overlaps up to this length count as touching. The default, 0, takes the rounding of
   * the inputs' coordinates.
   */
  vtkSetMacro(Tolerance, double);
  vtkGetMacro(Tolerance, double);
  ///@}

  ///@{
  /**
   * As BodiesFrom, for input 0.
   */
  vtkSetMacro(InputBodiesFrom, int);
  vtkGetMacro(InputBodiesFrom, int);
  ///@}

protected:
  vtkOctantClash();
  ~vtkOctantClash() override = default;

  void Validate() override;
  vtkOctant::Sharing GetSharing(int port) override;
  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;

private:
  double Tolerance = 0;
  int InputBodiesFrom = BODIES_AUTOMATIC;
};

#endif
