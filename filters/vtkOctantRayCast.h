/**
 * @class   vtkOctantRayCast
 * @brief   where a ray from each point first hits a surface
 *
 * No ray slips through an edge or a vertex. Of hits at one distance, a face through which the ray
 * leaves a solid comes first, and then the lowest cell.
 *
 * Point arrays: HitDistance (the active scalars), HitPoint, HitNormal, HitCell, HitBody,
 * HitMaterial and, for a composite surface, HitBlock. A ray that misses gets NaN, or -1 for an id.
 * The normal has unit length and points out of a solid. The material is that of the cell hit, so
 * one surface may have several.
 *
 * Field data: HitCount, without ghost points; BodyIds, BodyNames, MaterialIds and MaterialNames.
 */
#ifndef vtkOctantRayCast_h
#define vtkOctantRayCast_h

#include "vtkOctantRayFilter.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantRayCast : public vtkOctantRayFilter {
public:
  static vtkOctantRayCast* New();
  vtkTypeMacro(vtkOctantRayCast, vtkOctantRayFilter);

protected:
  vtkOctantRayCast() = default;
  ~vtkOctantRayCast() override = default;

  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;
};

#endif
