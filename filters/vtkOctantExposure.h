/**
 * @class   vtkOctantExposure
 * @brief   how much of the sky, of some suns, or of a viewpoint each point can see
 *
 * Input 0 holds the points, and input 1 the surface that casts the shadows. They may be the same
 * data: the cells on which a point lies do not shade it.
 *
 * Point array: Exposure (the active scalars), from 0 for hidden to 1 for open. A point that is
 * not finite gets NaN.
 *
 * Input array 2 names the point array of normals, for all but a viewpoint; the default is
 * "Normals", if there is one. A point without a normal takes the surface's if it lies on it, and
 * else looks in all directions.
 */
#ifndef vtkOctantExposure_h
#define vtkOctantExposure_h

#include <vector>

#include "vtkOctantBodyFilter.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantExposure : public vtkOctantBodyFilter {
public:
  static vtkOctantExposure* New();
  vtkTypeMacro(vtkOctantExposure, vtkOctantBodyFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Modes { MODE_AMBIENT, MODE_SUN, MODE_VIEWPOINT };

  ///@{
  /**
   * Ambient, the default: the open share of the hemisphere about the normal, weighted by the
   * cosine. Sun: the share of the suns that reach the point. Viewpoint: 1 if it is in sight.
   */
  vtkSetMacro(Mode, int);
  vtkGetMacro(Mode, int);
  ///@}

  ///@{
  /**
   * The rays from each point for ambient light, up to 65,536. The default is 256.
   */
  vtkSetMacro(RayCount, int);
  vtkGetMacro(RayCount, int);
  ///@}

  ///@{
  /**
   * The directions toward the suns, of any length. The default is one sun along +z.
   */
  void AddSunDirection(double x, double y, double z);
  void RemoveAllSunDirections();
  ///@}

  ///@{
  /**
   * One weight for each sun. By default there are none, and all suns count alike.
   */
  void AddSunWeight(double weight);
  void RemoveAllSunWeights();
  ///@}

  ///@{
  /**
   * The position from which the points are seen. The default is the origin.
   */
  vtkSetVector3Macro(Viewpoint, double);
  vtkGetVector3Macro(Viewpoint, double);
  ///@}

  ///@{
  /**
   * Cells farther than this from a point do not shade it. The default, 0, sets no limit.
   */
  vtkSetMacro(MaxDistance, double);
  vtkGetMacro(MaxDistance, double);
  ///@}

protected:
  vtkOctantExposure();
  ~vtkOctantExposure() override = default;

  bool DividesVolumes() const override { return false; }
  void Validate() override;
  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;

private:
  void WarnOfUnusedLights(vtkOctant::Job& job) const;

  int Mode = MODE_AMBIENT;
  int RayCount = 256;
  std::vector<std::array<double, 3>> SunDirections{{0, 0, 1}};
  std::vector<double> SunWeights;
  double Viewpoint[3] = {0, 0, 0};
  double MaxDistance = 0;
};

#endif
