// Runs a suite on each backend, and if asked at each scale and position too.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "execution/transfer.h"
#include "support/clouds.h"
#include "support/describe.h"

namespace octant::test {

/// Where a test's geometry is put before the library sees it.
struct Placement {
  const char* name;
  double scale;
  Vec3d offset;
};

struct Setting {
  Backend backend;
  Placement placement;
};

std::ostream& operator<<(std::ostream& stream, const Setting& setting);
std::vector<Setting> asGiven(Backend backend);
std::vector<Setting> inEveryPlace(Backend backend);

/// Skips a CUDA test if there is no GPU, unless OCTANT_REQUIRE_GPU is 1. Fails a test that leaves
/// device memory behind.
class Fixture : public testing::TestWithParam<Setting> {
protected:
  void SetUp() override;
  void TearDown() override;

  Device& device() const { return *device_; }
  /// The same backend without the debug device's poisoning and shuffling, which are slow.
  Device& deviceForLargeData() const {
    return device_->backend() == Backend::Cpu ? cpuDevice() : *device_;
  }

  bool isOnGpu() const { return device_->backend() == Backend::Cuda; }

  static Vec3d placed(Vec3d point);
  static Points placed(const Points& points);
  static double scaled(double length);
  static std::vector<double> scaled(std::vector<double> lengths);
  /// How far a length measured on placed geometry of about this size may be from the scaled one.
  static double toleranceFor(double size);

private:
  Device* device_ = nullptr;
  std::size_t bytesBefore_ = 0;
};

/// Success if there is no fault to tell of.
testing::AssertionResult verdict(const std::string& fault);

/// The first fault that `judge` finds among `count` items, and how many have one.
testing::AssertionResult allRight(std::size_t count,
                                  const std::function<std::string(std::size_t)>& judge);

/// NaN is close to itself.
testing::AssertionResult allClose(const std::vector<double>& given,
                                  const std::vector<double>& expected, double tolerance);

/// Unlike EXPECT_EQ, names the first difference and takes NaN to equal itself.
template <class T>
testing::AssertionResult identical(const std::vector<T>& given, const std::vector<T>& expected) {
  if (given.size() != expected.size()) {
    return verdict(describe(given.size(), " elements for ", expected.size()));
  }
  const auto [wrong, right] =
      std::mismatch(given.begin(), given.end(), expected.begin(),
                    [](T a, T b) { return a == b || (std::isnan(a) && std::isnan(b)); });
  return verdict(
      wrong == given.end() ? "" : describe(*wrong, " for ", *right, " at ", wrong - given.begin()));
}

/// A sink that fills `values`. They start as a value that no result has, to show gaps.
template <class T>
Sink<T> collectInto(std::vector<T>& values, std::size_t size) {
  T unwritten;
  std::memset(&unwritten, 0xc5, sizeof(T));
  values.assign(size, unwritten);
  return sinkInto(values.data());
}

template <class T>
Sink<T> discard() {
  return [](std::size_t, std::size_t, const T*) {};
}

/// A sink that counts the elements that equal `expectedAt(index)`, and stores none.
template <class T, class ExpectedAt>
Sink<T> countMatches(std::atomic<std::size_t>& total, ExpectedAt expectedAt) {
  return [&total, expectedAt](std::size_t first, std::size_t count, const T* chunk) {
    std::size_t matches = 0;
    for (std::size_t i = 0; i < count; ++i) {
      matches += chunk[i] == expectedAt(first + i) ? 1 : 0;
    }
    total += matches;
  };
}

} // namespace octant::test

/// `settings` is asGiven or inEveryPlace.
#define OCTANT_INSTANTIATE(Suite, settings)                                         \
  INSTANTIATE_TEST_SUITE_P(Cpu, Suite, testing::ValuesIn(settings(Backend::Cpu)),   \
                           testing::PrintToStringParamName());                      \
  INSTANTIATE_TEST_SUITE_P(Cuda, Suite, testing::ValuesIn(settings(Backend::Cuda)), \
                           testing::PrintToStringParamName())
