/**
 * @class   vtkOctantStatus
 * @brief   reports Octant's version, the GPUs that it finds, and its cache
 *
 * The output is a table with a row for each rank, all on the first. It describes the moment at
 * which the source was last modified; call Modified() to look again.
 *
 * Columns: Rank, Host, Version, BuiltForParaView, BuiltForGPUs, CUDARuntime, CUDADriver, GPUs,
 * Device, CUDAUsable, CUDAProblem, GPUCacheBytes, GPUCacheBudget, CPUCacheBytes, CPUCacheBudget and
 * CPUThreads. A GPU that is unusable is no error: CUDAProblem says why it is.
 */
#ifndef vtkOctantStatus_h
#define vtkOctantStatus_h

#include <vtkSmartPointer.h>
#include <vtkTableAlgorithm.h>

#include <string>

#include "vtkOctantFiltersModule.h"

class VTKOCTANTFILTERS_EXPORT vtkOctantStatus : public vtkTableAlgorithm {
public:
  static vtkOctantStatus* New();
  vtkTypeMacro(vtkOctantStatus, vtkTableAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkOctantStatus(const vtkOctantStatus&) = delete;
  void operator=(const vtkOctantStatus&) = delete;

  ///@{
  /**
   * The GPU to try, as for a filter. Default is 0.
   */
  vtkSetMacro(Device, int);
  vtkGetMacro(Device, int);
  ///@}

  /**
   * This rank's row as lines of text, after UpdateInformation().
   */
  vtkGetCharFromStdStringMacro(Report);

protected:
  vtkOctantStatus();
  ~vtkOctantStatus() override;

  int RequestInformation(vtkInformation* request, vtkInformationVector** inputVector,
                         vtkInformationVector* outputVector) override;
  int RequestData(vtkInformation* request, vtkInformationVector** inputVector,
                  vtkInformationVector* outputVector) override;

private:
  int Device = 0;
  std::string Report;
  vtkSmartPointer<vtkTable> Table;
};

#endif
