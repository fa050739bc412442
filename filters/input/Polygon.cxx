#include "input/Polygon.h"

namespace vtkOctant {

using octant::Vec3d;

namespace {

/// A quad is cut along its shorter diagonal, or of equal ones along that from its lowest corner. So
/// it is cut alike whichever corner its cell starts from, and whichever way it runs.
bool TakesSecondDiagonal(const std::vector<Vec3d>& quad) {
  const double first = squaredLength(quad[2] - quad[0]);
  const double second = squaredLength(quad[3] - quad[1]);
  const auto lowest = std::min_element(quad.begin(), quad.end(), octant::precedes<double>);
  return first != second ? second < first : (lowest - quad.begin()) % 2 == 1;
}

} // namespace

const std::vector<PolygonCutter::Ear>& PolygonCutter::Cut(const std::vector<Vec3d>& corners) {
  this->Project(corners);
  this->Ears.clear();
  this->Queue.clear();
  this->Head = 0;
  this->Obstacles.Clear();
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    if (!this->IsConvex(corner)) {
      this->Obstacles.Add(this->Ring[corner].Position, corner);
    }
  }
  this->Obstacles.Build();

  this->EnqueueAll(corners.size() == 4 && TakesSecondDiagonal(corners) ? 0 : 1);
  bool crossesItself = false;
  for (std::size_t left = corners.size(); left > 3; --left) {
    const std::size_t anyCorner = this->Queue.back();
    std::optional<std::size_t> tip = this->NextEar();
    // Where the boundary touches itself, clipping can also free an ear that is not next to it.
    if (!tip && !crossesItself) {
      this->EnqueueAll(anyCorner);
      tip = this->NextEar();
      crossesItself = !tip;
    }
    this->Clip(tip.value_or(anyCorner));
  }
  this->Clip(this->Queue.back());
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
    const Vec3d position{corners[corner][u], corners[corner][v], 0};
    this->Ring.push_back({position, (corner + size - 1) % size, (corner + 1) % size});
  }
}

bool PolygonCutter::IsConvex(std::size_t corner) const {
  const Corner& at = this->Ring[corner];
  return Turn(this->Ring[at.Previous].Position, at.Position, this->Ring[at.Next].Position) > 0;
}

bool PolygonCutter::IsEar(std::size_t tip) {
  const Corner& at = this->Ring[tip];
  const PlanarTree::Triangle ear{this->Ring[at.Previous].Position, at.Position,
                                 this->Ring[at.Next].Position};
  // A repeated corner is cut off at no cost.
  if (ear[1] == ear[0] || ear[1] == ear[2]) {
    return true;
  }
  // The bridge to a hole visits its ends twice, and those second visits block nothing.
  const auto blocks = [&](std::size_t id) {
    const Corner& other = this->Ring[id];
    return !other.Clipped && std::find(ear.begin(), ear.end(), other.Position) == ear.end();
  };
  return this->IsConvex(tip) && !this->Obstacles.AnyWithin(ear, blocks);
}

void PolygonCutter::Enqueue(std::size_t corner) {
  this->Ring[corner].Ticket = this->Queue.size();
  this->Queue.push_back(corner);
}

void PolygonCutter::EnqueueAll(std::size_t first) {
  this->Enqueue(first);
  for (std::size_t corner = this->Ring[first].Next; corner != first;
       corner = this->Ring[corner].Next) {
    this->Enqueue(corner);
  }
}

std::optional<std::size_t> PolygonCutter::NextEar() {
  while (this->Head < this->Queue.size()) {
    const std::size_t ticket = this->Head++;
    if (const std::size_t tip = this->Queue[ticket];
        this->Ring[tip].Ticket == ticket && this->IsEar(tip)) {
      return tip;
    }
  }
  return std::nullopt;
}

void PolygonCutter::Clip(std::size_t tip) {
  Corner& corner = this->Ring[tip];
  corner.Clipped = true;
  this->Ears.push_back({corner.Previous, tip, corner.Next});
  this->Ring[corner.Previous].Next = corner.Next;
  this->Ring[corner.Next].Previous = corner.Previous;
  // Sending the neighbours to the back avoids a fan of slivers.
  this->Enqueue(corner.Previous);
  this->Enqueue(corner.Next);
}

} // namespace vtkOctant
