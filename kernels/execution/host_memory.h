// How much memory the host lets this process have.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <mutex>

namespace octant {

struct HostMemory {
  std::size_t total;
  /// What is not in use, or only by a cache of files that the system can drop.
  std::size_t available;
};

/// That of the machine, or less where a container or a batch job has put the process in a control
/// group with a limit. `root` is the folder that holds /proc and /sys.
HostMemory measureHostMemory(const std::filesystem::path& root = "/");

/// Measuring can take as long as a middling job does on a GPU. So a measurement is kept for a
/// moment, and serves the requests that together are small beside it.
class HostMemoryGauge {
public:
  using Clock = std::chrono::steady_clock;

  explicit HostMemoryGauge(Clock::duration shelfLife = std::chrono::seconds(1),
                           std::filesystem::path root = "/")
      : shelfLife_(shelfLife), root_(std::move(root)) {}

  /// What is available to a caller who is about to take `bytes`. If that is less, it is fresh.
  std::size_t availableFor(double bytes);

private:
  Clock::duration shelfLife_;
  std::filesystem::path root_;
  std::mutex mutex_;
  Clock::time_point expiry_;
  std::size_t available_ = 0;
  double requestedSince_ = 0;
};

} // namespace octant
