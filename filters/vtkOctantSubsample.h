/**
 * @class   vtkOctantSubsample
 * @brief   thins a point set to a least spacing
 *
 * Keeps points so that no two are closer than Spacing, and every input point is within it of a kept
 * one. The choice depends only on the points and their order. The points of all blocks are one set,
 * without their ghosts.
 *
 * The output is a vtkPolyData of the kept points, in their order, with vertex cells, their point
 * arrays and OriginalId. That counts within a block, and a composite also gives OriginalBlock.
 *
 * Field data: Spacing, the value used.
 */
#ifndef vtkOctantSubsample_h
#define vtkOctantSubsample_h

#include "vtkOctantFilter.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantSubsample : public vtkOctantFilter {
public:
  static vtkOctantSubsample* New();
  vtkTypeMacro(vtkOctantSubsample, vtkOctantFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * The default, 0, takes the distance within which a typical point has 8 neighbours.
   */
  vtkSetMacro(Spacing, double);
  vtkGetMacro(Spacing, double);
  ///@}

protected:
  vtkOctantSubsample() = default;
  ~vtkOctantSubsample() override = default;

  int FillOutputPortInformation(int port, vtkInformation* info) override;
  void Validate() override;
  vtkOctant::Sharing GetSharing(int port) override;
  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;

private:
  double Spacing = 0;
};

#endif
