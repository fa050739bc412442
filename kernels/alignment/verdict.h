// Whether a fit can be trusted. `radius` is that of the points.
#pragma once

#include "alignment/matches.h"

namespace octant {

/// Whether the points lie on the target where they meet it. If not, the pose is wrong or the shapes
/// differ: the surfaces cross, part, or wave about each other.
bool isSound(const Fit& fit, double radius);

/// Whether hardly a point speaks against the fit, and what is left of the gaps is noise.
bool isFlawless(const Fit& fit, double radius);

/// Whether it is a sound fit of a part of the points, and of more than a floor. Scans that are
/// given so do not lie so by chance.
bool isSoundJoint(const Fit& fit, double radius);

/// Whether one fit is the better, however closely some points of the other fit.
bool outweighs(const Fit& one, const Fit& other, double radius);

} // namespace octant
