/**
 * @class   vtkOctantMeshCheck
 * @brief   flags the defects of a mesh
 *
 * Each body is checked by itself, once coincident points are welded and narrow cracks sewn.
 *
 * Cell arrays: the flags Open, NonManifold, Flipped, Degenerate, Duplicate and SelfIntersecting;
 * Defect (the active scalars), which is the place of the last flag that is set, from 1 to 6, or 0;
 * Sewn, which is no defect; and Shell. A cell without a face gets -1.
 *
 * Field data: DefectCount, ShellCount, and for each flag a count such as OpenCount. BodyIds,
 * BodyNames, BodyArea, BodyVolume and BodyHoleCount have a row for each body.
 */
#ifndef vtkOctantMeshCheck_h
#define vtkOctantMeshCheck_h

#include "vtkOctantBodyFilter.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantMeshCheck : public vtkOctantBodyFilter {
public:
  static vtkOctantMeshCheck* New();
  vtkTypeMacro(vtkOctantMeshCheck, vtkOctantBodyFilter);

protected:
  vtkOctantMeshCheck() = default;
  ~vtkOctantMeshCheck() override = default;

  vtkOctant::Workload Estimate(const vtkOctant::Inputs& inputs) override;
  void Execute(vtkOctant::Job& job) override;
};

#endif
