// Results that are arrays of the user's own, under their own names.
#pragma once

#include "execution/channel.h"
#include "input/JoinedArrays.h"
#include "output/Arrays.h"

namespace vtkOctant {

/// Frees `name` on all blocks of `output`. A point array that has it goes on as `<name>_Input`, or
/// with a number after that if an array of theirs or one of `reserved` has that name too.
void SetAside(const Blocks& output, const std::string& name,
              const std::vector<std::string>& reserved = {});

/// Adds a double array with the components of `source`, and a channel that fills each from it.
Column<double> AddChannels(const JoinedArray& source, const Blocks& output, PointArrays& arrays,
                           std::vector<octant::Channel>& channels);

/// Adds an array of the kind of `source`. The sink takes ids of its points, or -1, and copies their
/// tuples. Both arguments must outlive it.
octant::Sink<std::int32_t> AddCopies(const JoinedArray& source, const Blocks& output);

} // namespace vtkOctant
