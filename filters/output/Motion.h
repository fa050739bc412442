// Moving any data rigidly.
#pragma once

#include "alignment/pose.h"
#include "input/Blocks.h"

namespace vtkOctant {

/// The data's own type, or a structured grid's if its points are tied to the axes.
int MovableTypeOf(vtkDataObject* data);

/// Throws for AMR, whose blocks must stay images on one lattice.
void RequireMovable(const Blocks& data);

/// Among the floating-point arrays of three components, on points and cells.
enum class TurnedArrays {
  /// The active normals and vectors, and those named as normals.
  Marked,
  All
};

/// `output` is of the movable type, and shares the arrays of `input`. It gets points of its own, in
/// double, and turned copies of the arrays.
void Move(const Blocks& input, const octant::Pose& pose, TurnedArrays turned,
          vtkDataObject* output);

} // namespace vtkOctant
