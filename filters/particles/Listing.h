// Particle files other than dumps: one table, or several that each start with a line that counts
// their rows. Those are the frames of a trajectory, or in a .pts file the scans of one cloud.
#pragma once

#include "execution/progress.h"
#include "particles/Frame.h"
#include "tables/TextFile.h"

namespace vtkOctant {

/// Leaves out a last frame that is cut off, with a warning.
StepIndex IndexListing(TextFile& file, const octant::Progress& progress, Warnings& warnings);

Frame ListingFrame(const TextFile& file, ParticleFormat format, std::string_view step);

} // namespace vtkOctant
