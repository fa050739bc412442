// What to try next when a device lets a job down.
#pragma once

#include <exception>

#include "execution/lease.h"
#include "pipeline/Job.h"

namespace vtkOctant {

/// The attempts at one run of a filter. Within an attempt, an allocation that does not fit evicts
/// cached trees. If that is not enough, the next attempts take smaller and smaller batches. The
/// last is on the CPU, with a warning, unless the user has chosen the backend.
class Attempts {
public:
  /// `user` keeps what the job fetches in the cache. `limitMebibytes` is for a GPU; 0 is none.
  Attempts(const void* user, BackendChoice choice, octant::Device& device, int limitMebibytes);

  /// Gives `work` a fresh job under the current plan, and returns whether it threw nothing.
  /// A plan may be tried again, whatever came of it.
  bool Try(const Inputs& inputs, const std::function<void(Job&)>& work);

  /// After a failure: moves on to a plan that may do better, or returns false if there is none.
  bool PlanNext();

  /// What the last attempt threw, or null. Once no plan is left, it names the remedy too.
  const std::exception_ptr& GetFailure() const { return this->Failure; }
  /// Of the last attempt.
  std::size_t GetPeakBytes() const { return this->PeakBytes; }

private:
  /// A tree that was built without the limit may lie scattered over more of a GPU's pool than the
  /// limit allows, and is then built again.
  bool CloseGaps();
  bool ShrinkBatch();
  template <class Reason>
  bool LeaveDevice(const Reason& reason, const std::string& remedy);

  const void* User;
  BackendChoice Choice;
  octant::Device* Device;
  octant::Terms Terms;
  std::vector<std::string> Warnings;
  /// A tree that an earlier attempt has left in the cache does not count as reused.
  bool HasBuilt = false;
  bool HasClosedGaps = false;

  std::exception_ptr Failure;
  std::size_t UnfinishedBatch = 0;
  std::size_t PeakBytes = 0;
};

} // namespace vtkOctant
