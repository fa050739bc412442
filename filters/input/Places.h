// Telling faces and cells of different blocks apart, by the positions of their corners.
#pragma once

#include <xxhash.h>

#include "input/Points.h"

namespace vtkOctant {

using Place = std::pair<std::uint64_t, std::uint64_t>;

/// Hashes sets of positions, which are first rounded to `step` unless that is 0. One object serves
/// one thread.
class PlaceHasher {
public:
  PlaceHasher(vtkDataSet* data, double step) : Points(data), Step(step) {}

  Place operator()(const vtkIdType* first, const vtkIdType* last) {
    this->Bits.resize(last - first);
    std::transform(first, last, this->Bits.begin(), [this](vtkIdType id) {
      const octant::Vec3d point = this->Points[id];
      return std::array{this->BitsOf(point.x), this->BitsOf(point.y), this->BitsOf(point.z)};
    });
    std::sort(this->Bits.begin(), this->Bits.end());
    this->Bits.erase(std::unique(this->Bits.begin(), this->Bits.end()), this->Bits.end());
    const XXH128_hash_t hash =
        XXH3_128bits(this->Bits.data(), this->Bits.size() * sizeof(this->Bits[0]));
    return {hash.low64, hash.high64};
  }

private:
  std::uint64_t BitsOf(double coordinate) const {
    const double rounded = this->Step > 0 ? std::rint(coordinate / this->Step) : coordinate;
    // Adding zero turns -0 into +0.
    return octant::bitCast<std::uint64_t>(rounded + 0.0);
  }

  PointReader Points;
  double Step;
  std::vector<std::array<std::uint64_t, 3>> Bits;
};

} // namespace vtkOctant
