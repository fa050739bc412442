#pragma once

#include "execution/device.h"

namespace octant {

/// Whether to spread small work thinly, as suits a GPU. The debug CPU does too, to test that path.
inline bool spreadsSmallWork(const Device& device) {
  return device.backend() == Backend::Cuda || &device == &debugCpuDevice();
}

} // namespace octant
