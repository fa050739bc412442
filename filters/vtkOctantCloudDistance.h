/**
 * @class   vtkOctantCloudDistance
 * @brief   the distance from each point to the nearest point of another set
 *
 * Input 0 holds the points to measure, and input 1 the source, whose cells play no part.
 *
 * Point arrays: Distance (the active scalars), NearestId, for a composite source NearestBlock,
 * Offset (from the nearest point to this one) and WithinTolerance. A point that is not finite or is
 * beyond MaxDistance gets NaN, or -1 for an id. Of equally near points the lowest wins.
 *
 * Field data: the summaries of vtkOctantSurfaceDistance.
 */
#ifndef vtkOctantCloudDistance_h
#define vtkOctantCloudDistance_h

#include "vtkOctantFilter.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantCloudDistance : public vtkOctantFilter {
public:
  static vtkOctantCloudDistance* New();
  vtkTypeMacro(vtkOctantCloudDistance, vtkOctantFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  void SetSourceConnection(vtkAlgorithmOutput* source) { this->SetInputConnection(1, source); }

  ///@{
  /**
   * Points farther than this get no answer. The default, 0, sets no limit.
   */
  vtkSetMacro(MaxDistance, double);
  vtkGetMacro(MaxDistance, double);
  ///@}

  ///@{
  /**
   * The largest distance that is WithinTolerance; MaxDistance caps it. The default, 0, takes 0.1%
   * of the diagonal of the box around the source's points.
   */
  vtkSetMacro(Tolerance, double);
  vtkGetMacro(Tolerance, double);
  ///@}

protected:
  vtkOctantCloudDistance();
  ~vtkOctantCloudDistance() override = default;

  void Validate() override;
  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;

private:
  double MaxDistance = 0;
  double Tolerance = 0;
};

#endif
