// How a row is timed, checked and reported.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "execution/device.h"

namespace octant::test {

struct Options {
  Device* device = nullptr;
  /// Multiplies the numbers of points and triangles.
  double scale = 1;
  /// OBJ files to use in place of the generated meshes.
  std::string scanFile;
  std::string partFile;
  bool checks = true;

  std::size_t scaled(double count) const;
  /// The side of a grid of this many dimensions whose cells are scaled.
  std::uint32_t scaledSide(double side, int dimensions) const;
};

struct Measurement {
  double milliseconds = 0;
  std::vector<std::pair<std::string, double>> counters;
  /// Empty unless the answers were wrong.
  std::string fault;
};

/// A workload that is made when a row first asks for it, and then shared.
template <class T>
using Lazy = std::function<const T&()>;

template <class Make>
auto lazily(const Make& make) -> Lazy<decltype(make())> {
  using T = decltype(make());
  return [make, value = std::make_shared<std::optional<T>>()]() -> const T& {
    if (!*value) {
      *value = make();
    }
    return **value;
  };
}

/// If the row named `baseline` runs earlier, this one also reports its time over that one's.
void addRow(const std::string& name, std::function<Measurement()> measure,
            const std::string& baseline = "");

/// Runs the rows that Google Benchmark's options select. False if none ran or any was wrong.
bool runRows();

/// The median wall time of five runs after a first, each until the device has finished.
/// Work that takes over half a second is timed once.
double warmMilliseconds(Device& device, const std::function<void()>& work);

/// Measures the device memory that is used from now on.
class MemoryWatch {
public:
  explicit MemoryWatch(Device& device);
  double peakBytesPer(std::size_t items) const;

private:
  Device& device_;
  std::size_t bytesBefore_;
};

/// Judges a sample of `size` results, in parallel. Judges none if checks are off.
std::string faultInSample(const Options& options, std::size_t size,
                          const std::function<std::string(std::size_t id)>& judge);

} // namespace octant::test
