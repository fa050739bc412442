// A caller's rays, as the kernels take them.
#pragma once

#include "geometry/ray.h"
#include "rays/rays.h"

namespace octant {

OCTANT_INLINE RayPart rayOf(const Rays<PointSpan>& rays, Index id) {
  const Ray ray = Ray::along(rays.origins[id],
                             rays.directions.size() > 0 ? rays.directions[id] : rays.direction);
  if (rays.minLength == 0 && rays.maxLength == infinity) {
    return {ray, {0, infinity}};
  }
  const double speed = length(ray.direction);
  return {ray, {rays.minLength / speed, rays.maxLength / speed}};
}

/// Declares the rays' arrays to `batches`. The result gives the rays of the batch being worked on.
inline std::function<Rays<PointSpan>()> streamRays(Batches& batches,
                                                   const Rays<PointSource>& rays) {
  if (sizeOf(rays.directions) != 0 && sizeOf(rays.directions) != sizeOf(rays.origins)) {
    throw Error("There must be one direction for each ray.");
  }
  if (!(rays.minLength >= 0 && rays.minLength <= rays.maxLength && rays.minLength < infinity)) {
    throw Error("A ray's least length must be from 0 to its greatest.");
  }
  return [&rays, origins = streamPoints(batches, rays.origins),
          directions = streamPoints(batches, rays.directions)] {
    return Rays<PointSpan>{origins(), directions(), rays.direction, rays.minLength, rays.maxLength};
  };
}

} // namespace octant
