#pragma once

#include "execution/progress.h"
#include "execution/transfer.h"

namespace octant {

/// One component of a point array on its way through a kernel. Both ends are by point id.
struct Channel {
  Source<double> values;
  Sink<double> result;
};

/// The progress of one of `count` passes that take equally long.
inline Progress portionOf(const Progress& progress, std::size_t pass, std::size_t count) {
  const auto total = static_cast<double>(count);
  return portion(progress, static_cast<double>(pass) / total,
                 static_cast<double>(pass + 1) / total);
}

} // namespace octant
