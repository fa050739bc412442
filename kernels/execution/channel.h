#pragma once

#include "execution/progress.h"
#include "execution/transfer.h"

namespace octant {

/// One component of a point array on its way through a kernel. Both ends are by point id.
struct Channel {
  Source<double> values;
  Sink<double> result;
};

} // namespace octant
