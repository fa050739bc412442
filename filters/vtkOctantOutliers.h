/**
 * @class   vtkOctantOutliers
 * @brief   the points of a cloud that lie too far from the others
 *
 * Compares each point's distance to its neighbours with what the data around it leads one to
 * expect, so the density may vary across the cloud. The points of all blocks are one set.
 *
 * Point arrays: Outlier (the active scalars; 1, 0, or -1 for no answer) and OutlierScore (about 1
 * for an ordinary point). Field data: OutlierCount.
 */
#ifndef vtkOctantOutliers_h
#define vtkOctantOutliers_h

#include "vtkOctantFilter.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantOutliers : public vtkOctantFilter {
public:
  static vtkOctantOutliers* New();
  vtkTypeMacro(vtkOctantOutliers, vtkOctantFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * The number of nearest neighbours, and the size of the largest clump of strays that is found:
   * 1 to 1024, by default 16.
   */
  vtkSetMacro(Count, int);
  vtkGetMacro(Count, int);
  ///@}

  ///@{
  /**
   * A point whose score is above this is an outlier. The default is 2.
   */
  vtkSetMacro(Threshold, double);
  vtkGetMacro(Threshold, double);
  ///@}

  ///@{
  /**
   * Whether the output is a vtkPolyData of only the points whose Outlier is 0, with their point
   * arrays, OriginalId and a vertex cell each. Off by default.
   */
  void SetRemove(bool remove);
  vtkGetMacro(Remove, bool);
  ///@}

protected:
  vtkOctantOutliers() = default;
  ~vtkOctantOutliers() override = default;

  void Validate() override;
  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;

private:
  int Count = 16;
  double Threshold = 2;
  bool Remove = false;
};

#endif
