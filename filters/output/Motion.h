// Giving the points of any data new positions.
#pragma once

#include "alignment/pose.h"
#include "output/Arrays.h"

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

/// `output` is of the movable type, and shares the arrays of `input`. Gives the blocks whose points
/// were tied to the axes points of their own, and returns all its blocks.
Blocks MakeMovable(const Blocks& input, vtkDataObject* output);

/// Makes `output` movable, and gives it points in double and turned copies of the arrays.
void MoveRigidly(const Blocks& input, const octant::Pose& pose, TurnedArrays turned,
                 vtkDataObject* output);

/// `column` comes with the new positions, NaN for points that stay without an answer, and is left
/// with the steps to them. The coordinates stay float if they all are. `output` is movable.
void MovePointsTo(const Column<double>& column, const Blocks& output);

} // namespace vtkOctant
