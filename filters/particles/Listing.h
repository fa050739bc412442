// Particle files other than dumps: one table, or several that each start with a line that counts
// their rows. Those are the frames of a trajectory, or in a .pts file the scans of one cloud.
#pragma once

#include "execution/progress.h"
#include "particles/Frame.h"
#include "tables/TextFile.h"

namespace vtkOctant {

/// Leaves out a last frame that is cut off, with a warning.
StepIndex IndexListing(TextFile& file, const octant::Progress& progress, Warnings& warnings);

Frame ListingFrame(TextFile& file, ParticleFormat format, Span step);

/// Of a table with a position in space, or else with one in the plane under a header.
Layout FindParticleLayout(std::string_view text);

} // namespace vtkOctant
