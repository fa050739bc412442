/**
 * @class   vtkOctantClusters
 * @brief   clusters of points, by friends-of-friends or DBSCAN
 *
 * A core point has at least MinPoints points within the radius, itself included. Core points within
 * the radius of each other are in one cluster. Any other point joins the cluster of the nearest
 * core point within the radius, or else is noise. The points of all blocks are one set.
 *
 * Point arrays: ClusterId (the active scalars), which counts from 0 by falling size, and
 * ClusterSize. Both are -1 for noise. Field data: ClusterCount, and the Radius used.
 */
#ifndef vtkOctantClusters_h
#define vtkOctantClusters_h

#include "vtkOctantPeriodicFilter.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantClusters : public vtkOctantPeriodicFilter {
public:
  static vtkOctantClusters* New();
  vtkTypeMacro(vtkOctantClusters, vtkOctantPeriodicFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * Inclusive, and widened by the rounding of the coordinates, by at most 0.1%. The default, 0,
   * takes a radius that gives a typical point about 16 neighbours, or twice MinPoints if more.
   */
  vtkSetMacro(Radius, double);
  vtkGetMacro(Radius, double);
  ///@}

  ///@{
  /**
   * The default, 1, makes every point a core point, which is friends-of-friends.
   */
  vtkSetMacro(MinPoints, int);
  vtkGetMacro(MinPoints, int);
  ///@}

protected:
  vtkOctantClusters() = default;
  ~vtkOctantClusters() override = default;

  void Validate() override;
  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;
  void ExecuteEmpty(vtkOctant::Job& job) override;

private:
  double Radius = 0;
  int MinPoints = 1;
};

#endif
