#include "fixture.h"

#include <cstdlib>
#include <string_view>

namespace octant::test {
namespace {

constexpr Placement unchanged{"AsGiven", 1, {0, 0, 0}};
constexpr Placement nanometres{"Nanometres", 1e-9, {0, 0, 0}};
constexpr Placement onAMap{"OnAMap", 0.01, {5e5, 5e6, 100}};

bool gpuIsRequired() {
  const char* value = std::getenv("OCTANT_REQUIRE_GPU");
  return value != nullptr && std::string_view(value) == "1";
}

} // namespace

std::ostream& operator<<(std::ostream& stream, const Setting& setting) {
  return stream << setting.placement.name;
}

std::vector<Setting> asGiven(Backend backend) { return {{backend, unchanged}}; }

std::vector<Setting> inEveryPlace(Backend backend) {
  return {{backend, unchanged}, {backend, nanometres}, {backend, onAMap}};
}

void Fixture::SetUp() {
  try {
    device_ = GetParam().backend == Backend::Cuda ? &cudaDevice() : &debugCpuDevice();
  } catch (const CudaUnavailable& error) {
    if (gpuIsRequired()) {
      FAIL() << "OCTANT_REQUIRE_GPU is set: " << error.what();
    }
    GTEST_SKIP() << "Skipped without a GPU: " << error.what();
  }
  bytesBefore_ = device_->bytesInUse();
  device_->resetPeakBytes();
  ASSERT_EQ(device_->backend(), GetParam().backend);
}

void Fixture::TearDown() {
  if (device_ != nullptr) {
    device_->finish();
    EXPECT_EQ(device_->bytesInUse(), bytesBefore_) << "Device memory leaked.";
  }
}

Vec3d Fixture::placed(Vec3d point) {
  return point * GetParam().placement.scale + GetParam().placement.offset;
}

Points Fixture::placed(const Points& points) {
  return mapped(points, [](Vec3d point) { return placed(point); });
}

double Fixture::scaled(double length) { return length * GetParam().placement.scale; }

std::vector<double> Fixture::scaled(std::vector<double> lengths) {
  for (double& length : lengths) {
    length = scaled(length);
  }
  return lengths;
}

double Fixture::toleranceFor(double size) {
  return 1e-12 * scaled(size) + 4 * doubleRoundoff * largestMagnitude(GetParam().placement.offset);
}

testing::AssertionResult verdict(const std::string& fault) {
  return fault.empty() ? testing::AssertionSuccess() : testing::AssertionFailure() << fault;
}

testing::AssertionResult allRight(std::size_t count,
                                  const std::function<std::string(std::size_t)>& judge) {
  std::size_t wrong = 0;
  std::string first;
  for (std::size_t i = 0; i < count; ++i) {
    const std::string fault = judge(i);
    if (!fault.empty() && wrong++ == 0) {
      first = describe("number ", i, ": ", fault);
    }
  }
  return verdict(wrong == 0 ? "" : describe(wrong, " of ", count, " are wrong, first ", first));
}

testing::AssertionResult allClose(const std::vector<double>& given,
                                  const std::vector<double>& expected, double tolerance) {
  if (given.size() != expected.size()) {
    return verdict(describe(given.size(), " elements for ", expected.size()));
  }
  return allRight(given.size(), [&](std::size_t i) {
    return mismatch("value", given[i], expected[i], tolerance);
  });
}

} // namespace octant::test
