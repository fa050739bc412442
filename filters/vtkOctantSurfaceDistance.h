/**
 * @class   vtkOctantSurfaceDistance
 * @brief   the signed distance from each point to a surface
 *
 * Input 0 holds the points, and input 1 the surface: polygons, strips, or volume cells, which
 * stand for their skin. The surface may be unwelded, cracked, flipped or holed.
 *
 * Point arrays: Distance (the active scalars), WithinTolerance, and on request ClosestPoint,
 * ClosestCell and, for a composite surface, ClosestBlock. A point that is not finite or is beyond
 * MaxDistance gets NaN, or -1 for an id. Of equally near cells the lowest wins.
 *
 * Field data: DistanceMin, DistanceMax, DistanceMean, DistanceRMS, DistanceMaxAbs (the one-sided
 * Hausdorff distance at the input's points), FractionWithinTolerance, Tolerance, and with a sign
 * SolidCount and SheetCount. Ghost points are measured, but left out of these.
 */
#ifndef vtkOctantSurfaceDistance_h
#define vtkOctantSurfaceDistance_h

#include "vtkOctantDistanceFilter.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantSurfaceDistance : public vtkOctantDistanceFilter {
public:
  static vtkOctantSurfaceDistance* New();
  vtkTypeMacro(vtkOctantSurfaceDistance, vtkOctantDistanceFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * Points farther than this get no answer. The default, 0, sets no limit.
   */
  vtkSetMacro(MaxDistance, double);
  vtkGetMacro(MaxDistance, double);
  ///@}

  ///@{
  /**
   * The largest magnitude of a distance that is WithinTolerance; MaxDistance caps it. The
   * default, 0, takes 0.1% of the diagonal of the box around the surface's triangles.
   */
  vtkSetMacro(Tolerance, double);
  vtkGetMacro(Tolerance, double);
  ///@}

  ///@{
  /**
   * Whether to add ClosestPoint, and ClosestCell. Both are off by default.
   */
  vtkSetMacro(WriteClosestPoint, bool);
  vtkGetMacro(WriteClosestPoint, bool);
  vtkSetMacro(WriteClosestCell, bool);
  vtkGetMacro(WriteClosestCell, bool);
  ///@}

protected:
  vtkOctantSurfaceDistance();
  ~vtkOctantSurfaceDistance() override = default;

  bool DividesVolumes() const override { return false; }
  void Validate() override;
  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;

private:
  double MaxDistance = 0;
  double Tolerance = 0;
  bool WriteClosestPoint = false;
  bool WriteClosestCell = false;
};

#endif
