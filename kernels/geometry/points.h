// Points stay in the precision they came in until a kernel reads them.
#pragma once

#include <variant>

#include "execution/batches.h"
#include "geometry/vec3.h"

namespace octant {

using PointSource = std::variant<Source<Vec3f>, Source<Vec3d>>;

inline std::size_t sizeOf(const PointSource& points) {
  return std::visit([](const auto& source) { return source.size; }, points);
}

/// The relative error with which a coordinate was stored.
inline double roundoffOf(const PointSource& points) {
  return std::holds_alternative<Source<Vec3f>>(points) ? floatRoundoff : doubleRoundoff;
}

/// Float or double points on a device.
class PointSpan {
public:
  PointSpan() = default;
  PointSpan(Span<const Vec3f> points) : floats_(points) {}
  PointSpan(Span<const Vec3d> points) : doubles_(points) {}

  OCTANT_INLINE Vec3d operator[](std::size_t index) const {
    return floats_.empty() ? doubles_[index] : convert<double>(floats_[index]);
  }

  OCTANT_INLINE void prefetch(std::size_t index) const {
    floats_.empty() ? octant::prefetch(doubles_[index]) : octant::prefetch(floats_[index]);
  }

  OCTANT_INLINE std::size_t size() const { return floats_.size() + doubles_.size(); }

  /// The relative error with which a coordinate was stored.
  double roundoff() const { return floats_.empty() ? doubleRoundoff : floatRoundoff; }

private:
  Span<const Vec3f> floats_;
  Span<const Vec3d> doubles_;
};

/// As Batches::input.
inline std::function<PointSpan()> streamPoints(Batches& batches, const PointSource& points) {
  return std::visit(
      [&](const auto& source) -> std::function<PointSpan()> { return batches.input(source); },
      points);
}

} // namespace octant
