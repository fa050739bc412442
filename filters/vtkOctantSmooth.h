/**
 * @class   vtkOctantSmooth
 * @brief   smooths a mesh or a point set without shrinking it, or diffuses a point array
 *
 * Points move by Taubin's method. A mesh's neighbours are those along the edges of its polygons
 * and lines, and its coincident points are one, so soups and blocks do not tear. Of a volume only
 * the skin moves. A point set's neighbours are the Count nearest, and its points move only across
 * the surface that they form.
 *
 * Input array 0 names a point array of real numbers to diffuse instead. It is replaced, and the
 * points stay. A volume then counts as a point set.
 *
 * Point array: Displacement, the step from each point's old position or value to its new one. The
 * active scalars are that, or the diffused array. Field data: SmoothIterations.
 */
#ifndef vtkOctantSmooth_h
#define vtkOctantSmooth_h

#include "vtkOctantFilter.h"

namespace octant {
struct GraphRules;
} // namespace octant

class VTKOCTANTFILTERS_EXPORT vtkOctantSmooth : public vtkOctantFilter {
public:
  static vtkOctantSmooth* New();
  vtkTypeMacro(vtkOctantSmooth, vtkOctantFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * From 0 to 100,000, by default 20.
   */
  vtkSetMacro(Iterations, int);
  vtkGetMacro(Iterations, int);
  ///@}

  ///@{
  /**
   * The neighbours of a point in a point set: 1 to 1024, by default 16.
   */
  vtkSetMacro(Count, int);
  vtkGetMacro(Count, int);
  ///@}

  ///@{
  /**
   * Whether the points on a mesh's open rims stay as they are. Off by default: a rim is then
   * smoothed as a curve of its own, and keeps its corners.
   */
  vtkSetMacro(KeepBoundaries, bool);
  vtkGetMacro(KeepBoundaries, bool);
  ///@}

  ///@{
  /**
   * Whether the points stay as they are on edges at which a mesh branches, or turns by more than
   * CreaseAngle, in degrees. The defaults are off and 45.
   */
  vtkSetMacro(KeepCreases, bool);
  vtkGetMacro(KeepCreases, bool);
  vtkSetMacro(CreaseAngle, double);
  vtkGetMacro(CreaseAngle, double);
  ///@}

protected:
  vtkOctantSmooth() = default;
  ~vtkOctantSmooth() override = default;

  int GetOutputType(vtkDataObject* input) override;
  void Validate() override;
  vtkOctant::Sharing GetSharing(int port) override;
  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;

private:
  octant::GraphRules GetRules();

  int Iterations = 20;
  int Count = 16;
  bool KeepBoundaries = false;
  bool KeepCreases = false;
  double CreaseAngle = 45;
};

#endif
