/**
 * @class   vtkOctantPeriodicFilter
 * @brief   the base of the Octant filters whose points may lie in a periodic box
 *
 * Along a periodic axis, distances are those to the nearest image, and points may lie outside the
 * box. A box shorter than twice the reach of the search is an error.
 *
 * Field data: Period, the box's length along each periodic axis, and 0 along the others.
 */
#ifndef vtkOctantPeriodicFilter_h
#define vtkOctantPeriodicFilter_h

#include "vtkOctantFilter.h"

namespace octant {
template <class T>
struct Vec3;
} // namespace octant

class VTKOCTANTFILTERS_EXPORT vtkOctantPeriodicFilter : public vtkOctantFilter {
public:
  vtkAbstractTypeMacro(vtkOctantPeriodicFilter, vtkOctantFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /**
   * The axes along which distances are those to the nearest image, and the bounds of the box.
   */
  vtkSetVector3Macro(Periodic, int);
  vtkGetVector3Macro(Periodic, int);
  vtkSetVector6Macro(PeriodicBox, double);
  vtkGetVector6Macro(PeriodicBox, double);
  ///@}

  ///@{
  /**
   * Whether the input's field arrays Periodic and PeriodicBox stand in for the properties of
   * those names, where these are all 0. On by default.
   */
  vtkSetMacro(UseDataBox, bool);
  vtkGetMacro(UseDataBox, bool);
  ///@}

protected:
  vtkOctantPeriodicFilter() = default;
  ~vtkOctantPeriodicFilter() override = default;

  /**
   * The period of the job's input, which it also adds to the field data. Throws if a periodic axis
   * has no length.
   */
  octant::Vec3<double> ChoosePeriod(vtkOctant::Job& job);

private:
  int Periodic[3] = {};
  double PeriodicBox[6] = {};
  bool UseDataBox = true;
};

#endif
