#include "execution/inventory.h"

#include "fixture.h"

namespace octant::test {
namespace {

class Inventory : public Fixture {};
OCTANT_INSTANTIATE(Inventory, asGiven);

TEST_P(Inventory, DescribesTheGpusThatCudaCounts) {
  const CudaInventory cuda = cudaInventory();
  ASSERT_EQ(cuda.gpus.size(), cudaDeviceCount());
  if (isOnGpu()) {
    EXPECT_NE(cuda.gpus.at(0).name, "");
    EXPECT_EQ(cuda.gpus.at(0).bytes, device().capacity());
    EXPECT_GE(cuda.gpus.at(0).architecture, 75);
    EXPECT_GE(cuda.runtimeVersion, 12000);
    EXPECT_GE(cuda.driverVersion / 1000, cuda.runtimeVersion / 1000);
  }
}

} // namespace
} // namespace octant::test
