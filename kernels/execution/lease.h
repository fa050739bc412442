// The terms on which one thread uses a device that others may be using too.
#pragma once

#include <limits>

#include "execution/device.h"

namespace octant {

struct Terms {
  static constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

  /// The thread gets no memory that would take the device past this, whoever holds the rest.
  std::size_t mostBytes = unlimited;
  /// In elements, for all that runs in Batches.
  std::size_t largestBatch = unlimited;
  /// Asked whenever an allocation does not fit. It frees some memory, or returns false.
  std::function<bool()> makeRoom;
  /// For tests: the allocation, transfer, launch or wait of this number, from 1, fails.
  std::size_t failingOperation = 0;
};

/// Holds the thread that makes it to the terms, and keeps account of what that thread does on the
/// device. Leases nest like scopes, and only the innermost counts.
class Lease {
public:
  explicit Lease(Device& device, Terms terms = {});
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease();

  /// The calling thread's, or null.
  static Lease* on(const Device& device);

  const Terms& terms() const { return terms_; }
  /// The most by which what the thread has allocated exceeded what it had freed.
  std::size_t peakBytes() const { return static_cast<std::size_t>(peakBytes_); }
  std::size_t operationCount() const { return operationCount_; }
  /// The size of the batches that an exception has interrupted, or 0.
  std::size_t unfinishedBatch() const { return unfinishedBatch_; }

private:
  friend class Batches;
  friend class Device;

  void noteBytes(std::ptrdiff_t change);
  /// Counts an operation, and returns whether it is the one to fail.
  bool failsNext() { return ++operationCount_ == terms_.failingOperation; }

  const Device& device_;
  Terms terms_;
  Lease* outer_;
  std::ptrdiff_t bytes_ = 0;
  std::ptrdiff_t peakBytes_ = 0;
  std::size_t operationCount_ = 0;
  std::size_t unfinishedBatch_ = 0;
};

} // namespace octant
