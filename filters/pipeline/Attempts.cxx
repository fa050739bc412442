#include "pipeline/Attempts.h"

#include <chrono>
#include <utility>

#include "pipeline/StartUp.h"
#include "support/Environment.h"
#include "trees/Cache.h"

namespace vtkOctant {
namespace {

/// Smaller batches would leave a GPU slower than the CPU.
constexpr std::size_t SmallestBatch = 1024;

bool IsLastResort(const octant::Device& device) { return &device == &octant::cpuDevice(); }

void EmptyCache(octant::Device& device) {
  while (Cache::GetInstance().EvictOldest(device)) {
  }
  device.trim();
}

std::size_t BytesOfLimit(std::size_t mebibytes) {
  return mebibytes > 0 ? mebibytes << 20 : octant::Terms::unlimited;
}

} // namespace

Attempts::Attempts(const void* user, BackendChoice choice, octant::Device& device,
                   int limitMebibytes)
    : User(user), Choice(choice), Device(&device) {
  if (!IsLastResort(device)) {
    this->Terms.mostBytes =
        std::min(BytesOfLimit(limitMebibytes),
                 BytesOfLimit(NumberInEnvironment("OCTANT_DEVICE_LIMIT_MIB").value_or(0)));
  }
  this->Terms.failingOperation = NumberInEnvironment("OCTANT_TEST_FAULT").value_or(0);
}

bool Attempts::Try(const Inputs& inputs, const std::function<void(Job&)>& work) {
  Job job(inputs, *this->Device);
  job.Warnings = this->Warnings;
  if (this->HasBuilt) {
    job.NoteTree(false);
  }
  this->Terms.makeRoom = [this] { return Cache::GetInstance().EvictOldest(*this->Device); };
  const octant::Lease lease(job.Device, this->Terms);
  const Cache::Visit visit(this->User, job.Device);
  this->Failure = nullptr;
  try {
    const auto start = std::chrono::steady_clock::now();
    work(job);
    if (this->Choice == BackendChoice::Automatic && IsLastResort(job.Device)) {
      NoteJobOnCpu(std::chrono::steady_clock::now() - start);
    }
  } catch (...) {
    this->Failure = std::current_exception();
  }
  this->Terms.failingOperation = 0;
  this->HasBuilt = job.TreeReused == false;
  this->UnfinishedBatch = lease.unfinishedBatch();
  this->PeakBytes = lease.peakBytes();
  return this->Failure == nullptr;
}

bool Attempts::PlanNext() {
  try {
    std::rethrow_exception(this->Failure);
  } catch (const octant::OutOfMemory& reason) {
    if (this->CloseGaps() || this->ShrinkBatch()) {
      return true;
    }
    // Whatever is left there did not help, and may be past the limit.
    EmptyCache(*this->Device);
    const bool isLimited = this->Terms.mostBytes < this->Device->capacity();
    return this->LeaveDevice(reason, isLimited ? " Raise the limit, or set" : " Set");
  } catch (const octant::DeviceFailure& reason) {
    return this->LeaveDevice(reason, " Set");
  } catch (...) {
    return false;
  }
}

bool Attempts::CloseGaps() {
  this->Device->trim();
  const bool hasWideGaps =
      this->Device->bytesHeld() > this->Device->bytesInUse() + this->Terms.mostBytes / 2;
  if (!hasWideGaps || std::exchange(this->HasClosedGaps, true)) {
    return false;
  }
  EmptyCache(*this->Device);
  return true;
}

bool Attempts::ShrinkBatch() {
  if (this->UnfinishedBatch <= SmallestBatch) {
    return false;
  }
  this->Terms.largestBatch = std::max(this->UnfinishedBatch / 4, SmallestBatch);
  return true;
}

template <class Reason>
bool Attempts::LeaveDevice(const Reason& reason, const std::string& remedy) {
  if (IsLastResort(*this->Device)) {
    return false;
  }
  if (this->Choice != BackendChoice::Automatic) {
    this->Failure =
        std::make_exception_ptr(Reason(reason.what() + remedy + " Backend to Automatic or CPU."));
    return false;
  }
  this->Warnings.push_back(reason.what() + std::string(" Running on the CPU instead."));
  this->Device = &octant::cpuDevice();
  this->Terms = {};
  this->HasBuilt = false;
  return true;
}

} // namespace vtkOctant
