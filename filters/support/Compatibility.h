// Everything that differs between the versions of VTK that ParaView ships.
#pragma once

#include <vtkAlgorithm.h>
#include <vtkVersionMacros.h>

namespace vtkOctant {

inline bool AbortRequested(vtkAlgorithm* algorithm) {
#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 2, 20230101)
  // This also marks the output as aborted, so that the next update runs again.
  return algorithm->CheckAbort();
#else
  return algorithm->GetAbortExecute() != 0;
#endif
}

/// Withdraws the request, which not every version of VTK does before the next run. A run that
/// `wasAborted` on any rank must be repeated on all or on none, and so must any other.
inline void SettleAbort(vtkAlgorithm* algorithm, [[maybe_unused]] bool wasAborted) {
  algorithm->AbortExecute = 0;
#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 2, 20230101)
  algorithm->SetAbortOutput(wasAborted);
#endif
}

/// Whether the current run was aborted, in a version of VTK that then runs it again.
inline bool AwaitsRerun([[maybe_unused]] vtkAlgorithm* algorithm) {
#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 2, 20230101)
  return algorithm->GetAbortOutput();
#else
  return false;
#endif
}

} // namespace vtkOctant
