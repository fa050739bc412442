/**
 * @class   vtkOctantDistanceFilter
 * @brief   the base of the Octant filters that measure a signed distance to a mesh
 */
#ifndef vtkOctantDistanceFilter_h
#define vtkOctantDistanceFilter_h

#include "vtkOctantBodyFilter.h"

namespace octant {
enum class Sign;
} // namespace octant

class VTKOCTANTFILTERS_EXPORT vtkOctantDistanceFilter : public vtkOctantBodyFilter {
public:
  vtkAbstractTypeMacro(vtkOctantDistanceFilter, vtkOctantBodyFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Signs { SIGN_AUTOMATIC, SIGN_INSIDE, SIGN_NORMAL, SIGN_NONE };

  ///@{
  /**
   * Where the distance is negative. Inside: within a solid. Normal: behind the nearest part of
   * the surface. Automatic, the default: within a solid, or behind a sheet. None: nowhere.
   */
  vtkSetMacro(Sign, int);
  vtkGetMacro(Sign, int);
  ///@}

protected:
  vtkOctantDistanceFilter() = default;
  ~vtkOctantDistanceFilter() override = default;

  /**
   * An override calls this too.
   */
  void Validate() override;

  octant::Sign GetKernelSign() const;

private:
  int Sign = SIGN_AUTOMATIC;
};

#endif
