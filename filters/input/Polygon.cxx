#include "input/Polygon.h"

#include <algorithm>

namespace vtkOctant {

using octant::Vec3d;

const std::vector<PolygonCutter::Ear>& PolygonCutter::Cut(const std::vector<Vec3d>& corners) {
  this->Project(corners);
  this->Ears.clear();
  this->Obstacles.clear();
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    if (!this->IsConvex(corner)) {
      this->Obstacles.push_back(corner);
    }
  }

  // A warped quad is cut along its shorter diagonal, whichever corner its cell starts from.
  const bool secondDiagonal = corners.size() == 4 && squaredLength(corners[3] - corners[1]) <
                                                         squaredLength(corners[2] - corners[0]);
  std::size_t tip = secondDiagonal ? 0 : 1;
  for (std::size_t left = corners.size(); left > 3; --left) {
    // A polygon that crosses itself may have no ear. After a full turn, any corner will do.
    for (std::size_t tried = 0; tried < left && !this->IsEar(tip); ++tried) {
      tip = this->Ring[tip].Next;
    }
    this->Clip(tip);
    // Skipping a corner avoids a fan of slivers.
    tip = this->Ring[this->Ring[tip].Next].Next;
  }
  this->Clip(tip);
  return this->Ears;
}

void PolygonCutter::Project(const std::vector<Vec3d>& corners) {
  const std::size_t size = corners.size();
  Vec3d normal{0, 0, 0};
  for (std::size_t corner = 2; corner < size; ++corner) {
    normal = normal + cross(corners[corner - 1] - corners[0], corners[corner] - corners[0]);
  }
  int axis = 0;
  while (axis < 2 && std::fabs(normal[axis]) < largestMagnitude(normal)) {
    ++axis;
  }
  const int u = (axis + (normal[axis] > 0 ? 1 : 2)) % 3;
  const int v = 3 - axis - u;

  this->Ring.clear();
  for (std::size_t corner = 0; corner < size; ++corner) {
    this->Ring.push_back(
        {corners[corner][u], corners[corner][v], (corner + size - 1) % size, (corner + 1) % size});
  }
}

double PolygonCutter::Turn(std::size_t a, std::size_t b, std::size_t c) const {
  const Corner& from = this->Ring[a];
  return (this->Ring[b].U - from.U) * (this->Ring[c].V - from.V) -
         (this->Ring[b].V - from.V) * (this->Ring[c].U - from.U);
}

bool PolygonCutter::IsConvex(std::size_t corner) const {
  return this->Turn(this->Ring[corner].Previous, corner, this->Ring[corner].Next) > 0;
}

bool PolygonCutter::IsEar(std::size_t tip) const {
  const std::size_t before = this->Ring[tip].Previous;
  const std::size_t after = this->Ring[tip].Next;
  const auto coincide = [this](std::size_t a, std::size_t b) {
    return this->Ring[a].U == this->Ring[b].U && this->Ring[a].V == this->Ring[b].V;
  };
  // A repeated corner is cut off at no cost.
  if (coincide(tip, before) || coincide(tip, after)) {
    return true;
  }
  // The bridge to a hole visits its ends twice, and those second visits block nothing.
  const auto blocks = [&](std::size_t other) {
    return !coincide(other, before) && !coincide(other, tip) && !coincide(other, after) &&
           this->Turn(before, tip, other) >= 0 && this->Turn(tip, after, other) >= 0 &&
           this->Turn(after, before, other) >= 0;
  };
  return this->IsConvex(tip) &&
         std::none_of(this->Obstacles.begin(), this->Obstacles.end(), blocks);
}

void PolygonCutter::Clip(std::size_t tip) {
  const Corner corner = this->Ring[tip];
  this->Ears.push_back({corner.Previous, tip, corner.Next});
  this->Ring[corner.Previous].Next = corner.Next;
  this->Ring[corner.Next].Previous = corner.Previous;
}

} // namespace vtkOctant
