// The boxes around shells. A shell's caps lie within its box too.
#pragma once

#include "mesh/solids.h"

namespace octant {

/// By shell.
Buffer<Box> boundsOfShells(const TriangleTree& tree, const Solids& solids);

/// By shell, a box around it and all the shells of its body that it may be united with: its own if
/// that meets no other shell's, and else its body's. It has room to spare for rounding and sewing.
Buffer<Box> boundsOfUnions(const TriangleTree& tree, const Solids& solids);

} // namespace octant
