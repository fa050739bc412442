// Stands in for the CUDA backend in a build without it.
#include "execution/device.h"
#include "execution/inventory.h"

namespace octant {

Device& cudaDevice(int /*index*/) {
  throw CudaUnavailable("This build of Octant has no CUDA backend: it was built without nvcc.");
}

int cudaDeviceCount() { return 0; }

CudaInventory cudaInventory() { return {}; }

bool cudaStarted(int /*index*/) { return false; }

} // namespace octant
